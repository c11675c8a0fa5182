import { h } from '../ui/dom.js';
import { studyRanking } from './study.js';
import { toyModel } from './toy-model.js';

/** @type {import('./index.js').View} */
export const passAtKView = {
  tab: 'pass@k',
  title: 'Which sampler solves more problems?',
  summary:
    'pass@k is the chance that at least one of k samples is right. A tight cut helps one, but ' +
    'an answer that it cuts is lost however many you take.',

  create(store) {
    const parts = [studyRanking(store), toyModel(store)];
    return {
      element: h('div', { class: 'content' }, ...parts.map(({ element }) => element)),
      render: (state) => parts.forEach((part) => part.render(state)),
    };
  },
};
