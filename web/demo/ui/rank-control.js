// Moves the cutoff chart's cursor to any rank: by a log-scale slider, a number, or a token's text.
import { div, h } from './dom.js';
import { modelLexicon } from '../data/scenes.js';
import { tokenFinder } from './token-finder.js';

/** @import { Scene } from '../data/scene.js' */

const NOTCHES = 200;

/** @param {(rank: number) => void} onRank from 0 */
export function rankControl(onRank) {
  /** @type {Scene | undefined} */
  let shown;
  const size = () => shown?.ranked.ids.length ?? 1;
  const rankOfSlider = () => Math.round(size() ** (slider.valueAsNumber / NOTCHES)) - 1;
  const slider = h('input', { type: 'range', id: 'rank', min: 0, max: NOTCHES, value: 0 });
  const exact = h('input', { type: 'number', min: 1, 'aria-label': 'Rank, exactly' });
  slider.addEventListener('input', () => onRank(rankOfSlider()));
  exact.addEventListener('change', () => onRank(Math.round(exact.valueAsNumber || 1) - 1));

  const finder = tokenFinder(
    () => shown?.lexicon ?? modelLexicon,
    (id) => {
      const rank = shown?.ranks[id] ?? -1;
      if (rank >= 0) onRank(rank);
      else
        finder.suggestions.append(
          h('small', { role: 'status' }, 'That token is masked, so it has no rank.'),
        );
    },
  );
  finder.input.id = 'find';

  return {
    elements: [
      div('param', h('label', { for: slider.id }, 'Rank'), slider, exact),
      div('param', h('label', { for: 'find' }, 'Find'), finder.input, finder.suggestions),
    ],
    /** @type {(scene: Scene, rank: number) => void} */
    render(scene, rank) {
      shown = scene;
      exact.value = `${rank + 1}`;
      slider.setAttribute('aria-valuetext', exact.value);
      if (rankOfSlider() !== rank)
        slider.value = `${(NOTCHES * Math.log1p(rank)) / Math.log(size())}`;
    },
  };
}
