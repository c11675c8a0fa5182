import { range } from 'd3';
import { lineChart } from '../charts/line-chart.js';
import { memo } from '../data/memo.js';
import { explain } from '../state/check-chain.js';
import { h, note, setText, table, tableRow, updateChildren } from '../ui/dom.js';
import { count, tokenCount } from '../ui/format.js';
import { namesOf, seriesName } from '../ui/series.js';
import { stageList } from '../ui/stage-list.js';
import { workbench } from '../ui/workbench.js';

/** @import { Stage } from 'logit-sieve' */
/** @import { Scene } from '../data/scene.js' */

/** @typedef {{ kept: Map<number, number>, failure?: string }} Sweep tokens kept, by temperature */

const TEMPERATURES = range(1, 17).map((quarters) => quarters / 4);
const TABULATED = [0.5, 1, 1.5, 2, 3];
/** The ends and the table's points come first, so that a line has its shape from the start. */
const ORDER = [...new Set([1, 4, 0.25, 2, ...TABULATED, ...TEMPERATURES])];
/** A whole line can take longer than a frame, so it is filled in over several. */
const BUDGET_MS = 5;

/**
 * Measures more of each sweep, until the time is up.
 * @type {(scene: Scene, methods: readonly Stage[], sweeps: Sweep[]) => boolean} whether all are whole
 */
function advance(scene, methods, sweeps) {
  const deadline = performance.now() + BUDGET_MS;
  for (const value of ORDER) {
    for (const [i, sweep] of sweeps.entries()) {
      if (sweep.failure || sweep.kept.has(value)) continue;
      if (performance.now() > deadline) return false;
      try {
        sweep.kept.set(
          value,
          scene.trace([{ type: 'temperature', value }, methods[i]]).stages[1].kept,
        );
      } catch (error) {
        sweep.failure = `Cannot run on this step: ${explain(error)}`;
      }
    }
  }
  return true;
}

const ORDER_NOTE =
  'Temperature comes first here, as in Hugging Face’s transformers. Put after a cut, as ' +
  'llama.cpp does, it cannot change which tokens are kept. entro-p is meant to be used that way ' +
  'round, as we read its paper.';

/** @type {import('./index.js').View} */
export const sweepView = {
  tab: 'Temperature sweep',
  title: 'Turn up the heat',
  summary:
    'See which methods stand a high temperature. top-p soon keeps thousands of tokens; min-p, Top-H and Top-W give way far more slowly.',
  showsStep: () => true,

  create(store) {
    const list = stageList(store, 'methods');
    const chart = lineChart(
      'Tokens kept against temperature. The table gives the figures.',
      ({ x, y }) => `${tokenCount(y)} at ${x}`,
    );
    const figures = h('tbody');
    const caveats = note();
    const headings = ['Method', ...TABULATED.map((value) => `T = ${value}`)];
    const element = workbench({
      figure: [chart.element],
      side: list.element,
      details: [table('Tokens kept', headings, figures), note(ORDER_NOTE), caveats],
    });
    /** @type {{ scene: Scene, sweepOf: (method: Stage) => Sweep } | undefined} */
    let current;
    let nextFrame = 0;

    /** @param {Scene} scene */
    function draw(scene) {
      const { methods, colours } = store.state;
      if (current?.scene !== scene) current = { scene, sweepOf: memo(() => ({ kept: new Map() })) };
      const sweeps = methods.map(current.sweepOf);
      const isWhole = advance(scene, methods, sweeps);
      element.setAttribute('aria-busy', String(!isWhole));
      if (!isWhole) nextFrame = requestAnimationFrame(() => element.isConnected && draw(scene));

      const lines = namesOf(methods).map((name, i) => {
        const points = [...sweeps[i].kept].map(([x, y]) => ({ x, y })).sort((a, b) => a.x - b.x);
        return { name, colour: colours[i], points };
      });
      const most = Math.max(10, scene.ranked.ids.length);
      const ticks = range(Math.floor(Math.log10(most)) + 1).map((power) => 10 ** power);
      chart.render(lines, {
        x: { label: 'temperature', domain: [0, 4], ticks: range(0, 4.5, 0.5) },
        y: {
          label: 'tokens kept, on a log scale',
          isLog: true,
          domain: [1, most],
          ticks,
          format: '~s',
        },
      });
      const rows = lines.map(({ name, colour }, i) => {
        const kept = TABULATED.map((value) => sweeps[i].kept.get(value));
        return tableRow(
          seriesName(colour, name),
          kept.map((n) => (n ? count(n) : '–')),
        );
      });
      updateChildren(figures, rows);
      list.report(sweeps);
    }

    return {
      element,
      render(state, scene) {
        cancelAnimationFrame(nextFrame);
        list.render(state, scene?.lexicon);
        if (!scene) return;
        draw(scene);
        setText(caveats, scene.caveats(state.methods));
      },
    };
  },
};
