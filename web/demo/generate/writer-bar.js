// The buttons that start and stop the model, and what it is doing.
import { replyName } from '../state/names.js';
import { alertLine, button, div, h, setText } from '../ui/dom.js';

/**
 * @param {import('./writer.js').Writer} writer
 * @param {HTMLElement[]} starters
 */
export function writerBar(writer, ...starters) {
  const stop = button('Stop', () => writer.stop());
  const progress = h('progress', { 'aria-label': 'Progress' });
  const status = h('span', { role: 'status', class: 'note', id: 'writing' });
  const problem = alertLine();
  return {
    elements: [div('row', ...starters, stop, progress, status), problem],
    stop,
    /** @param {import('./replies.js').Recipe | null} recipe that is shown */
    render(recipe) {
      const isOwn = !!recipe && !!writer.recipe && replyName(writer.recipe) === replyName(recipe);
      const elsewhere = writer.isBusy ? 'Another reply is being written.' : '';
      setText(status, isOwn ? writer.status : elsewhere);
      setText(problem, isOwn || writer.isBusy ? writer.problem : '');
      stop.disabled = !writer.isBusy;
      progress.hidden = writer.progress === undefined;
      if (Number.isFinite(writer.progress)) progress.value = Number(writer.progress);
      else progress.removeAttribute('value');
      return isOwn;
    },
  };
}
