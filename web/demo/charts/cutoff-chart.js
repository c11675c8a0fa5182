// The ranked tokens, under a band for each method. A cursor marks one rank, and the bars follow it.
import * as d3 from 'd3';
import { h, updateChildren } from '../ui/dom.js';
import { frameOf, layOut } from './cutoff-layout.js';
import { drawMethod } from './cutoff-methods.js';
import { drawTokens } from './cutoff-tokens.js';

/** @import { Scene } from '../data/scene.js' */
/** @import { Layout, Settings } from './cutoff-layout.js' */
/** @import { Method } from './cutoff-methods.js' */

/** @param {(rank: number) => void} onRank may be given a rank past either end */
export function cutoffChart(onRank) {
  const svg = d3.create('svg').attr('aria-hidden', true);
  const cursor = svg.append('rect').attr('class', 'cursor');
  const [tokenLayer, methodLayer] = [svg.append('g'), svg.append('g')];
  const element = h(
    'div',
    {
      class: 'chart cutoffs',
      role: 'slider',
      tabindex: 0,
      'aria-label': 'The chart’s cursor',
      'aria-valuemin': 1,
    },
    svg.node(),
  );
  /** What the tokens were last drawn from: most sliders leave them alone. @type {unknown[]} */
  let drawnFrom = [];
  /** @type {Layout | undefined} */
  let layout;
  let [first, current] = [0, 0];

  /** @param {PointerEvent} event */
  function point({ clientX }) {
    const rank = layout?.rankAt(clientX - element.getBoundingClientRect().left);
    if (rank !== undefined && rank !== current) onRank(rank);
  }
  element.addEventListener('pointerdown', point);
  // A page that scrolls under a resting mouse also sends this.
  element.addEventListener('pointermove', (event) => {
    if (event.pointerType !== 'mouse' || event.movementX !== 0) point(event);
  });
  element.addEventListener('keydown', (event) => {
    const page = layout?.isTail ? Math.max(10, current) : (layout?.fitting ?? 0);
    /** @type {Record<string, number>} */
    const moves = {
      ...{ ArrowRight: 1, ArrowUp: 1, PageUp: page, End: Infinity },
      ...{ ArrowLeft: -1, ArrowDown: -1, PageDown: -page, Home: -Infinity },
    };
    if (!(event.key in moves) || event.altKey || event.metaKey) return;
    event.preventDefault();
    onRank(current + moves[event.key]);
  });

  /** A step past the edge scrolls by one bar; a jump puts the rank in the middle. @type {(rank: number, fitting: number, size: number) => void} */
  function follow(rank, fitting, size) {
    if (rank === first - 1) first--;
    else if (rank === first + fitting) first++;
    else if (rank < first || rank > first + fitting) first = rank - (fitting >> 1);
    first = Math.max(0, Math.min(first, size - fitting));
  }

  /** @type {(scene: Scene, settings: Settings, methods: Method[], rank: number, said: string) => void} */
  function render(scene, settings, methods, rank, said) {
    const { ids } = scene.ranked;
    const { axis, span, temperature } = settings;
    const frame = frameOf(element.clientWidth);
    current = rank;
    if (span === 'all') first = 0;
    else follow(rank, frame.fitting, ids.length);
    const shown = ids.subarray(first, first + frame.fitting);
    const peaks = methods.map(({ effect }) =>
      effect?.reweights ? d3.max(shown, effect.chance) : 0,
    );
    const extent = { lanes: methods.length, first, peak: d3.max(peaks, Number) ?? 0 };
    const placed = (layout = layOut(scene, settings, frame, extent));

    const inputs = [
      scene,
      axis,
      span,
      temperature,
      frame.width,
      frame.height,
      first,
      placed.top,
      ...placed.y.domain(),
    ];
    if (inputs.some((input, i) => input !== drawnFrom[i])) {
      drawnFrom = inputs;
      svg.attr('viewBox', `0 0 ${frame.width} ${frame.height}`).classed('narrow', frame.isNarrow);
      drawTokens(tokenLayer, placed, scene, settings);
    }
    const lanes = methods.map((method, lane) => drawMethod(placed, scene, method, lane));
    updateChildren(/** @type {Element} */ (methodLayer.node()), lanes);
    const [from, to] = [placed.edge(rank), placed.edge(rank + 1)];
    cursor.attr('x', from).attr('width', Math.max(2, to - from));
    cursor.attr('y', placed.top - 8).attr('height', placed.bottom - placed.top + 8);
    d3.select(element)
      .attr('aria-valuemax', ids.length)
      .attr('aria-valuenow', rank + 1)
      .attr('aria-valuetext', said);
  }

  return { element, render };
}
