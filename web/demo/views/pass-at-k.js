import { div } from '../ui/dom.js';
import { studyRanking } from './study.js';
import { toyModel } from './toy-model.js';

/** @type {import('./index.js').View} */
export const passAtKView = {
  tab: 'pass@k',
  title: 'Which sampler solves more problems?',
  summary:
    'Choose a method for the number of tries that you can afford. A try is one sampled reply, and ' +
    'pass@k is the chance that at least one of k tries is right.',

  create(store) {
    const parts = [studyRanking(store), toyModel(store)];
    return {
      element: div('content', ...parts),
      render: (state) => parts.forEach((part) => part.render(state)),
    };
  },
};
