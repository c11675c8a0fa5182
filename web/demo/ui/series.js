// A series is told apart by its symbol and its name as well as its colour.
import * as d3 from 'd3';
import { STAGES } from 'logit-sieve';
import { h } from './dom.js';

const SYMBOLS = [
  d3.symbolCircle,
  d3.symbolSquare,
  d3.symbolTriangle,
  d3.symbolDiamond,
  d3.symbolStar,
  d3.symbolCross,
  d3.symbolWye,
  d3.symbolDiamond2,
];
const COLOURS = 12;

/** @param {number} index */
export const colourOf = (index) => `var(--series-${index % COLOURS})`;

const PATHS = SYMBOLS.map((symbol) => d3.symbol(symbol, 60)());

/** @param {number} index */
export const symbolPath = (index) => PATHS[index % PATHS.length];

/**
 * @param {number} index
 * @param {string} name
 */
export function seriesName(index, name) {
  const icon = d3.create('svg').attr('viewBox', '-8 -8 16 16').attr('aria-hidden', true);
  icon.append('path').attr('d', symbolPath(index)).attr('fill', colourOf(index));
  return h('span', { class: 'series' }, icon.node(), name);
}

/**
 * The stages' labels, numbered where one occurs twice.
 * @param {import('logit-sieve').Chain} stages
 */
export const namesOf = (stages) =>
  stages.map(({ type }, index) => {
    const nth = stages.slice(0, index + 1).filter((other) => other.type === type).length;
    return STAGES[type].label + (nth > 1 ? ` (${nth})` : '');
  });

/**
 * A chain in a line, with the numbers and phrases that it sets.
 * @param {import('logit-sieve').Chain} chain
 */
export function describeChain(chain) {
  const stages = chain.map(({ type, ...params }) => {
    const values = Object.entries(params).flatMap(([name, value], _, all) => {
      if (name === 'phrases')
        return value.map((/** @type {string} */ text) => `“${text}”`).join(' ');
      return typeof value === 'object' ? [] : all.length > 1 ? `${name}=${value}` : value;
    });
    return [STAGES[type].label, ...values].join(' ');
  });
  return stages.join(' → ') || 'plain sampling';
}
