import { INSTALL, SNIPPETS } from '../data/snippets.js';
import { choiceControl } from '../ui/controls.js';
import { copier } from '../ui/copier.js';
import { h } from '../ui/dom.js';
import { stageList } from '../ui/stage-list.js';
import { workbench } from '../ui/workbench.js';

/** @type {import('./index.js').View} */
export const codeView = {
  tab: 'Take it away',
  title: 'Take it away',
  summary:
    'Your chain, as a whole program. To share what you see in any view, copy the link: the ' +
    'address holds every setting.',

  create(store) {
    const list = stageList(store, 'chain');
    const runtime = choiceControl(store, 'runtime', 'Runtime', [
      ['webllm', 'WebLLM'],
      ['transformers', 'Transformers.js'],
      ['generate', 'Our loop, with guessing'],
      ['loop', 'A plain loop'],
    ]);
    const code = h('pre', {
      class: 'program',
      tabindex: 0,
      role: 'region',
      'aria-label': 'The program',
    });
    const copy = copier('Copy code', () => ({ text: code.textContent }), 'primary');
    const install = h('pre', { class: 'install' });
    const copyInstall = copier('Copy command', () => ({ text: install.textContent }), 'pill');
    const where = 'For ./logit-sieve, give the place of your clone, a tarball or a git URL.';
    const opening = h(
      'div',
      { class: 'content card' },
      runtime.element,
      install,
      h('div', { class: 'row' }, copyInstall.element, h('span', { class: 'note' }, where)),
    );

    return {
      element: h(
        'div',
        { class: 'content' },
        opening,
        workbench({ figure: [code, copy.element], side: list.element }),
      ),
      render(state) {
        for (const control of [runtime, list]) control.render(state);
        install.textContent = INSTALL[state.runtime];
        code.textContent = SNIPPETS[state.runtime](state);
        copy.clear();
        copyInstall.clear();
      },
    };
  },
};
