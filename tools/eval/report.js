// The tables and the chart of a result file.
import { greatest, sort, sum } from 'd3';
import { drawChart, MOST_LINES } from './chart.js';
import { formatTable, withInterval } from './table.js';

/** @import { Spacing } from './sampled.js' */
/** @import { Curve } from './statistics.js' */

/** @typedef {Curve & { gain: Curve }} TriesCurve `gain` is over independent samples */

/**
 * @typedef {object} Measured a chain's figures
 * @property {string} label
 * @property {Curve} difference from the first chain
 * @property {number} [unfinished]
 * @property {number} [unmarked]
 * @property {Partial<Record<Spacing, TriesCurve & { unfinished?: number }>>} [tries]
 * @property {TriesCurve} [bound]
 */

/** @typedef {{ ks: number[], chains: (Curve & Measured)[] }} Summary */

/**
 * A chain's lines besides its own.
 * @param {Measured} chain
 * @returns {(TriesCurve & { label: string })[]}
 */
const triesOf = ({ label, tries, bound }) =>
  Object.entries({
    tries: tries?.stratified,
    'even tries': tries?.even,
    'distinct tries': tries?.distinct,
    bound,
  }).flatMap(([way, curve]) => (curve ? { ...curve, label: `${label}: ${way}` } : []));

/**
 * @param {Summary} summary
 * @param {number[]} shown the ks that get a column
 */
export function resultTables({ ks, chains }, shown) {
  /** @type {(rows: (Curve & { label: string })[], signed: boolean) => string} */
  const table = (rows, signed) =>
    formatTable([
      ['chain', ...shown.map((k) => `pass@${k}`)],
      ...rows.map(({ label, passAtK, low, high }) => [
        label,
        ...shown
          .map((k) => ks.indexOf(k))
          .map((i) => withInterval({ mean: passAtK[i], low: low[i], high: high[i] }, signed)),
      ]),
    ]);
  const [first, ...others] = chains;
  const parts = [
    'In percent, with 95% intervals over the problems:',
    table(
      chains.flatMap((chain) => [chain, ...triesOf(chain)]),
      false,
    ),
  ];
  if (others.length) {
    const differences = others.map(({ label, difference }) => ({ label, ...difference }));
    parts.push(`Paired differences from ${first.label}, in points:`, table(differences, true));
  }
  const gains = chains.flatMap(triesOf).map(({ label, gain }) => ({ label, ...gain }));
  if (gains.length) {
    parts.push('Gains over independent samples of the same chain, in points:', table(gains, true));
  }
  return parts.join('\n\n');
}

/**
 * Of too many chains it shows the first, the best at each k, then the best on average.
 * @param {Summary} summary
 * @param {string} title
 */
export function resultChart({ ks, chains }, title) {
  const winners = ks.map((_, i) => greatest(chains, ({ passAtK }) => passAtK[i]));
  const byArea = sort(chains, ({ passAtK }) => -passAtK.reduce((a, b) => a + b));
  const room = Math.floor(MOST_LINES / (1 + triesOf(chains[0]).length));
  const chosen = [...new Set([chains[0], ...winners, ...byArea])].slice(0, room);
  const note =
    chosen.length < chains.length ? ` (${chosen.length} of ${chains.length} chains)` : '';
  const curves = chains
    .filter((chain) => chosen.includes(chain))
    .flatMap((chain) => [chain, ...triesOf(chain)]);
  return drawChart({ title: title + note, ks, curves });
}

/**
 * @param {Summary & { problems: unknown[], n?: number, seed?: number, check?: string,
 *   marking?: number }} results
 */
export function methodNote({ ks, chains, problems, n, seed, check, marking = 1 }) {
  if (!n) return 'Exact mode: only one tokenisation of each answer and its terminator counts.';
  const tries = chains.flatMap((chain) => Object.values(chain.tries ?? {}));
  const cut = sum([...chains, ...tries], ({ unfinished }) => unfinished);
  const unmarked = sum(chains, (chain) => chain.unmarked);
  const inGroups = sum(ks, (k) => (k > 1 ? n - (n % k) : 0));
  const all = problems.length * (n * chains.length + inGroups * tries.length);
  return [
    `n = ${n}, seed ${seed}, check ${check}, marking version ${marking}.`,
    unmarked > 0 && `${unmarked} replies took too long to mark, and count as wrong.`,
    cut > 0 && `${cut} of ${all} replies met --max-tokens, and were checked as they stood.`,
  ]
    .filter(Boolean)
    .join('\n');
}
