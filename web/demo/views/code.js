import { RUNTIME_FACTS, SNIPPETS, programOf, runtimesFor } from '../data/snippets.js';
import { replyTo } from '../generate/replies.js';
import { recipeOf } from '../generate/showcases.js';
import { RUNTIMES } from '../state/state.js';
import { choiceControl } from '../ui/controls.js';
import { copier } from '../ui/copier.js';
import { div, h, messageOf } from '../ui/dom.js';
import { stageList } from '../ui/stage-list.js';
import { workbench } from '../ui/workbench.js';

const NO_REWIND =
  ' Only our loop steps back from a banned phrase; this program refuses its last token.';

/** @type {import('./index.js').View} */
export const codeView = {
  tab: 'Take it away',
  title: 'Take it away',
  summary: 'Get what you just saw as a whole program. To share a view as it is, copy the link.',

  create(store) {
    const list = stageList(store, 'chain');
    const program = choiceControl(store, 'program', 'It writes', [
      ['reply', 'One reply'],
      ['tries', 'The first right try'],
      ['schema', 'JSON that fits the schema'],
    ]);
    const runtime = choiceControl(
      store,
      'runtime',
      'Runtime',
      RUNTIMES.map((name) => [name, RUNTIME_FACTS[name].label]),
    );
    const where = h('p', { class: 'where' });
    const code = h('pre', {
      class: 'program',
      tabindex: 0,
      role: 'region',
      'aria-label': 'The program',
    });
    const copy = copier('Copy code', () => ({ text: code.textContent }), 'primary');
    const install = h('pre', { class: 'install' });
    const copyInstall = copier('Copy command', () => ({ text: install.textContent }), 'pill');
    const source = 'For ./logit-sieve, give the place of your clone, a tarball or a git URL.';
    const opening = div(
      'content card',
      div('row toolbar', program.element, runtime.element),
      install,
      div('row', copyInstall.element, h('span', { class: 'note' }, source)),
      where,
    );

    return {
      element: div(
        'content',
        opening,
        workbench({ figure: [code, copy.element], side: list.element }),
      ),
      render(state) {
        const able = runtimesFor(state);
        const chosen = able.includes(state.runtime) ? state.runtime : 'generate';
        for (const control of [program, runtime, list])
          control.render({ ...state, runtime: chosen });
        runtime.element
          .querySelectorAll('input')
          .forEach((radio, i) => (radio.disabled = !able.includes(RUNTIMES[i])));
        list.element.hidden = state.program === 'schema';
        const hasBan =
          !list.element.hidden && state.chain.some(({ type }) => type === 'banPhrases');
        install.textContent = RUNTIME_FACTS[chosen].install;
        where.textContent =
          RUNTIME_FACTS[chosen].where + (hasBan && chosen !== 'generate' ? NO_REWIND : '');
        // A reply that was continued is taken away whole.
        const length = replyTo(store.shelf, recipeOf(state))?.tokens.length;
        try {
          code.textContent = SNIPPETS[chosen](programOf(state, length));
        } catch (error) {
          code.textContent = `// The schema in Structure is not JSON yet: ${messageOf(error).replace(/\s+/g, ' ')}`;
        }
        copy.clear();
        copyInstall.clear();
      },
    };
  },
};
