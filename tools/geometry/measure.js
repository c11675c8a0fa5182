// How often geometry changes what Top-W keeps on a real model, as Markdown for studies/geometry.md.
// Usage: node tools/geometry/measure.js [MODEL]
import { loadModel, modelEmbeddings } from '../model/index.js';
import { compareGeometry } from './compare.js';
import { bfloat16Values, similarityIn } from './similarity.js';
import { realSteps } from './steps.js';

const REPLY_LENGTH = 40;
const TEMPERATURES = [0.7, 1, 1.5, 2, 3];
const STAGES = /** @type {const} */ ([
  { type: 'topW' },
  { type: 'topW', geometry: 6 },
  { type: 'topW', beta: 4 },
  { type: 'topW', warmP: 0.5 },
  { type: 'topW', warmP: 0.5, beta: 4, geometry: 3 },
  { type: 'topWExact' },
  { type: 'topWExact', geometry: 3 },
  { type: 'topWExact', beta: 1.2 },
  { type: 'topWExact', beta: 0.5, geometry: 4.5 },
]);
const EXAMPLES_A_STAGE = 5;

const model = await loadModel({ model: process.argv[2], threads: 1 });
const embeddings = await modelEmbeddings(model.folder);
const similarity = similarityIn({ dim: embeddings.dim, data: bfloat16Values(embeddings) });
const steps = await realSteps(model, REPLY_LENGTH);
const rows = steps.map(({ logits }) => logits);

/** @type {(values: (number | boolean)[]) => number} */
const mean = (values) => values.map(Number).reduce((a, b) => a + b) / values.length;
/** @type {(flags: boolean[]) => string} */
const share = (flags) => `${(100 * mean(flags)).toFixed(1)}%`;
/** @type {(cells: string[]) => string} */
const tableRow = (cells) => `| ${cells.join(' | ')} |`;
/** @type {(id: number) => string} */
const quoted = (id) => JSON.stringify(model.tokenizer.decode([id]));
/** @type {(stage: { type: string }) => string} */
const label = ({ type, ...parameters }) =>
  [`\`${type}\``, ...Object.entries(parameters).map((entry) => entry.join(' '))].join(', ');

/** @typedef {import('./compare.js').Comparison} Comparison */
/** @type {Record<string, (results: Comparison[]) => string>} */
const TABLES = {
  'Steps whose set differs from the one at geometry 0': (results) =>
    share(results.map(({ differs }) => differs)),
  'Steps that keep a token and drop a likelier one': (results) =>
    share(results.map(({ skips }) => skips)),
  'Mean tokens kept (at geometry 0)': (results) => {
    const size = (/** @type {'kept' | 'flat'} */ set) =>
      mean(results.map((result) => result[set].length)).toFixed(1);
    return `${size('kept')} (${size('flat')})`;
  },
};

/**
 * The steps that drop a token for a less likely one, closest near-duplicate first.
 * @param {Comparison[]} results
 */
function skippingExamples(results) {
  const examples = results.flatMap(({ kept, flat, skips }, index) => {
    if (!skips) return [];
    const { message, reply, logits } = steps[index];
    const ranked = [...logits.keys()]
      .filter((id) => logits[id] >= logits[kept[kept.length - 1]])
      .sort((a, b) => logits[b] - logits[a]);
    const dropped = ranked.filter((id) => !kept.includes(id));
    const [pair] = dropped
      .flatMap((id) => kept.map((near) => ({ id, near, dot: similarity(id, near) })))
      .sort((a, b) => b.dot - a.dot);
    const list = (/** @type {number[]} */ ids) => ids.map(quoted).join(' ');
    const text =
      `- ${message} → ${JSON.stringify(reply.slice(-50))}\n  ranked ${list(ranked)}\n` +
      `  kept ${list(kept)}\n  at geometry 0 ${list(flat)}\n` +
      `  ${quoted(pair.id)} · ${quoted(pair.near)} = ${pair.dot.toFixed(2)}`;
    return [{ dot: pair.dot, text }];
  });
  return examples.sort((a, b) => b.dot - a.dot).map(({ text }) => text);
}

/** @type {Comparison[][][]} by stage, temperature and step */
const grid = [];
for (const stage of STAGES) {
  console.error(`Measuring ${JSON.stringify(stage)}`);
  const byTemperature = [];
  for (const temperature of TEMPERATURES) {
    byTemperature.push(await compareGeometry({ stage, temperature, embeddings }, rows));
  }
  grid.push(byTemperature);
}

console.log(`${steps.length} steps`);
for (const [title, cell] of Object.entries(TABLES)) {
  console.log(`\n### ${title}\n`);
  console.log(tableRow(['stage', ...TEMPERATURES.map((value) => `T = ${value}`)]));
  console.log(tableRow(['---', ...TEMPERATURES.map(() => '---:')]));
  STAGES.forEach((stage, i) => console.log(tableRow([label(stage), ...grid[i].map(cell)])));
}
STAGES.forEach((stage, i) => {
  const examples = skippingExamples(grid[i][TEMPERATURES.indexOf(1)]).slice(0, EXAMPLES_A_STAGE);
  if (examples.length > 0) console.log(`\n### ${label(stage)}, T = 1\n\n${examples.join('\n')}`);
});
