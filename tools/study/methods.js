// The samplers that the study compares. Each one that has parameters gets eight settings.
/** @import { Stage } from 'logit-sieve' */

export const TEMPERATURES = [0.5, 0.7, 1, 1.5, 2];

/** @type {(type: string, name: string, values: number[]) => any[]} */
const sweep = (type, name, values) => values.map((value) => ({ type, [name]: value }));

/** @type {(rule: 'logit' | 'probability', depths: number[]) => Stage[]} */
const entroP = (rule, depths) =>
  depths.flatMap((d) => [
    { type: 'entroP', d, lower: 0.7, upper: 2, rule },
    { type: 'entroP', d, lower: 1, upper: 1.5, rule },
  ]);

const MIN_P = sweep('minP', 'p', [0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.4]);

/** @type {{ method: string, label: string, cuts: Stage[], cutFirst?: boolean }[]} */
export const METHODS = [
  { method: 'greedy', label: 'greedy', cuts: [] },
  { method: 'plain', label: 'plain sampling', cuts: [] },
  { method: 'topK', label: 'top-k', cuts: sweep('topK', 'k', [2, 3, 4, 6, 10, 20, 40, 100]) },
  {
    method: 'topP',
    label: 'top-p',
    cuts: sweep('topP', 'p', [0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98, 0.995]),
  },
  { method: 'minP', label: 'min-p', cuts: MIN_P },
  // A control: entro-p also cuts before the temperature, which alone may explain a difference.
  { method: 'minPFirst', label: 'min-p, cut first', cuts: MIN_P, cutFirst: true },
  {
    method: 'topH',
    label: 'Top-H',
    cuts: sweep('topH', 'alpha', [0.2, 0.3, 0.4, 0.5, 0.6, 0.75, 0.9, 0.97]),
  },
  {
    method: 'topW',
    label: 'Top-W',
    cuts: sweep('topW', 'beta', [2.3, 2.5, 2.8, 3.2, 4, 5, 7, 10]),
  },
  {
    method: 'topWExact',
    label: 'exact Top-W',
    cuts: sweep('topWExact', 'beta', [1.5, 2, 2.8, 3.2, 4, 5, 7, 10]),
  },
  { method: 'entroP', label: 'entro-p', cuts: entroP('logit', [0, 0.5, 1, 1.5]), cutFirst: true },
  // From d = 1 on this rule cuts nothing, so greater depths would repeat a setting.
  {
    method: 'entroPProbability',
    label: 'entro-p, probability rule',
    cuts: entroP('probability', [0, 0.25, 0.5, 1]),
    cutFirst: true,
  },
];

/** @typedef {{ method: string, temperature: number, chain: Stage[] }} Setting */

/** @type {Setting[]} */
export const SETTINGS = METHODS.flatMap(({ method, cuts, cutFirst }) =>
  (method === 'greedy' ? [0] : TEMPERATURES).flatMap((temperature) => {
    /** @type {Stage} */
    const heat = { type: 'temperature', value: temperature };
    const chains = cuts.map((cut) => (cutFirst ? [cut, heat] : [heat, cut]));
    return (chains.length ? chains : [[heat]]).map((chain) => ({ method, temperature, chain }));
  }),
);

/** The cuts that a user would take without tuning: the defaults, or the commonest value. */
export const USUAL_CUTS = [
  { type: 'topK', k: 40 },
  { type: 'topP', p: 0.9 },
  { type: 'minP', p: 0.1 },
  { type: 'topH', alpha: 0.4 },
  { type: 'topW', beta: 2.8 },
  { type: 'topWExact', beta: 2.8 },
  { type: 'entroP', d: 0.5, lower: 0.7, upper: 2, rule: 'logit' },
  { type: 'entroP', d: 0.5, lower: 0.7, upper: 2, rule: 'probability' },
];

/** The setting with which tries are shown, and really drawn: plain sampling's best at k = 100. */
export const SHOWN = SETTINGS.findIndex(
  ({ method, temperature }) => method === 'plain' && temperature === 0.7,
);

/** Real sampling on the first held-out problems: for each k, the groups that fit in n replies. */
export const SHORT_SAMPLING = { problems: 100, n: 100, ks: [10, 32, 100], maxTokens: 6 };

/** Real sampling on the long task: k groups of k tries for each problem. */
export const LONG_SAMPLING = { problems: 40, k: 5, maxTokens: 80 };
