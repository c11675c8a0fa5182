import { STAGES } from 'logit-sieve';
import { tokenMap } from '../charts/token-map.js';
import { ANSWER_PROOF } from '../data/answer-proof.js';
import { flatten } from '../data/geometry.js';
import { Scene } from '../data/scene.js';
import { checkChain } from '../state/check-chain.js';
import { DEFAULT_STATE } from '../state/state.js';
import { choiceControl, numberControl } from '../ui/controls.js';
import { div, h, note, section, setText } from '../ui/dom.js';
import { percent, tokenCount } from '../ui/format.js';
import { presetRow } from '../ui/presets.js';
import { colourOf } from '../ui/series.js';
import { stageControls } from '../ui/stage-controls.js';
import { workbench } from '../ui/workbench.js';

/** @import { Stage } from 'logit-sieve' */
/** @import { Geometry } from '../data/geometry.js' */
/** @typedef {ReturnType<typeof mapOf>} TokenMap */

const example = await Scene.of(ANSWER_PROOF);
const { warmP } = DEFAULT_STATE;

/** @type {Record<string, Partial<import('../state/state.js').State>>} */
const PRESETS = {
  '“proof” outlasts “reply”': { map: 'example', topW: DEFAULT_STATE.topW, warmP },
  'The same on real tokens': {
    map: 'step',
    step: 'story-speech',
    topW: { type: 'topWExact', lambda: 1, beta: 0.5, geometry: 4 },
    warmP,
  },
  'Where the published form changes': {
    map: 'step',
    step: 'story-size',
    topW: { type: 'topWExact', beta: 4, geometry: 3 },
    warmP: 0.5,
  },
  'The paper’s weights': {
    topW: { type: 'topWExact', geometry: Number(STAGES.topW.params.geometry.default) },
    warmP,
  },
};

/**
 * Both algorithms get the same weights and the same pool.
 * @param {Stage} exact
 * @param {number} warmP
 * @returns {Stage}
 */
function asPublished(exact, warmP) {
  const settings = Object.entries(STAGES.topWExact.params).map(([name, info]) => [
    name,
    Reflect.get(exact, name) ?? info.default,
  ]);
  return { type: 'topW', ...Object.fromEntries(settings), warmP };
}

/**
 * @param {Scene} scene
 * @param {Geometry} geometry
 * @param {number} pool
 */
function mapOf(scene, geometry, pool) {
  // A map needs two dimensions, so a smaller pool is shown among its neighbours.
  const ids = geometry.ids.slice(0, Math.max(pool, 3));
  const dots = ids.map((_, i) => geometry.dots[i].slice(0, ids.length));
  const { points, shown } = flatten({ ids, dots });
  const tokens = ids.map((id, i) => ({
    label: scene.label(id),
    point: points[i],
    p: scene.ranked.probs[i],
  }));
  return { scene, pool, ids, tokens, shown };
}

/**
 * @param {string} title
 * @param {string} explanation
 * @param {number} index
 */
function panel(title, explanation, index) {
  const chart = tokenMap(colourOf(index));
  const [outcome, without] = [h('p', { class: 'chips' }), h('p', { class: 'chips' })];
  const effect = h('small', { class: 'effect' });
  return {
    map: section('content', title, h('h3', {}, title), chart.element, effect),
    sets: section(
      'content',
      `${title}, in words`,
      h('p', {}, h('b', {}, `${title}. `), explanation),
      outcome,
      without,
    ),

    /** @type {(map: TokenMap, stage: Stage) => boolean} whether the embeddings changed the set */
    render({ scene, ids, tokens }, stage) {
      /** @type {(line: HTMLElement, opening: string, stage: Stage) => boolean[]} */
      function tell(line, opening, stage) {
        const { cutBy, stages } = scene.trace([stage]);
        const kept = ids.map((id) => cutBy[id] < 0);
        line.replaceChildren(
          `${opening} ${tokenCount(stages[0].kept)}, ${percent(stages[0].mass)} of the mass:`,
          ...tokens.filter((_, i) => kept[i]).map(({ label }) => h('code', {}, label)),
        );
        return kept;
      }
      const kept = tell(outcome, 'Keeps', stage);
      const blind = tell(
        without,
        'Without embeddings:',
        /** @type {Stage} */ ({ ...stage, geometry: 0 }),
      );
      const changed = kept.filter((isKept, i) => isKept !== blind[i]).length;
      chart.render(tokens, kept);
      setText(
        effect,
        changed
          ? `The embeddings change the fate of ${tokenCount(changed)}.`
          : 'The embeddings change nothing here.',
      );
      return changed > 0;
    },
  };
}

const WHY_UNCHANGED =
  'The published form charges no distance to tokens in the set that it starts from, which holds ' +
  'warmP of the mass. At its default of 0.999 that is nearly all of them, so geometry hardly ever ' +
  'changes its answer, whatever its weight. Lower warmP to let geometry in.';

/** @type {import('./index.js').View} */
export const geometryView = {
  tab: 'Top-W’s geometry',
  title: 'Cut by meaning as well as probability',
  summary:
    'Top-W charges for moving each dropped token’s probability to a kept one, by the distance ' +
    'between their embeddings. A near-synonym is cheap to drop; a different idea is not. ' +
    'It takes the exact form, and a high geometry weight, for that to show.',
  showsStep: ({ map }) => map === 'step',

  create(store) {
    const source = choiceControl(store, 'map', 'Tokens', [
      ['example', 'answer / proof'],
      ['step', 'A real step'],
    ]);
    const controls = stageControls('topWExact', (changes) =>
      store.set({ topW: checkChain([{ ...store.state.topW, ...changes }])[0] }),
    );
    const warmth = numberControl(store, 'warmP', 'warmP');
    const published = panel('As published', 'Favours tokens near those that it already keeps.', 0);
    const exact = panel('Exact', 'Finds the subset with the lowest true cost.', 1);
    const caption = note();
    const why = h('p', { class: 'verdict' }, WHY_UNCHANGED);
    const bench = workbench({
      figure: [div('pair maps', published.map, exact.map)],
      side: div('content card', source.element, ...controls.elements, warmth.element),
      details: [div('pair', published.sets, exact.sets), why, caption],
    });
    /** @type {TokenMap | undefined} */
    let map;

    return {
      element: div('content', presetRow(store, PRESETS), bench),
      render(state, stepScene) {
        source.render(state);
        controls.show(state.topW);
        warmth.render(state);
        if (state.map === 'step' && !stepScene) return;
        const scene = stepScene?.step.geometry ? stepScene : example;
        const isReal = scene !== example;
        const publishedStage = asPublished(state.topW, state.warmP);
        const pool = Reflect.get(publishedStage, 'pool');
        if (map?.scene !== scene || map.pool !== pool) {
          map = mapOf(scene, /** @type {Geometry} */ (scene.step.geometry), pool);
        }
        why.hidden = published.render(map, publishedStage);
        exact.render(map, state.topW);

        const origin = isReal
          ? `Distances are the model’s own; this flat map shows ${percent(Math.min(1, map.shown))} of their variance.`
          : 'These six words, their probabilities and their places are made up.';
        const lack =
          state.map === 'step' && !isReal
            ? 'Only recorded steps have a map, so this is the example. '
            : '';
        setText(
          caption,
          `${lack}Filled discs are kept, and hollow ones dropped; likelier tokens are larger. ` +
            `Both sides choose among the top ${Math.min(pool, map.ids.length)}. ${origin}`,
        );
      },
    };
  },
};
