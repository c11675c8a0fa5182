// node bench/generate-sameness.js [--wasm] [--dtype fp32|q8|int8]; see docs/models.md.
// What it does to a graph's rows when positions share a pass, as guesses and batches make them do.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { pipeline } from '@huggingface/transformers';
import { createSampler } from 'logit-sieve';
import { generate, onnxModel, transformersModel } from 'logit-sieve/generate';
import { ONNX_FILES, ensureModel } from '../tools/model/ensure.js';
import { CHAINS, TASKS } from './generate-tasks.js';

/** @import { Survivors } from 'logit-sieve' */
/** @import { ReadyModel } from 'logit-sieve/generate' */

const MAX_TOKENS = 48;
const PASS_SIZES = [1, 2, 4, 8, 16];

const { values } = parseArgs({
  options: { wasm: { type: 'boolean' }, dtype: { type: 'string', default: 'int8' } },
});
const dtype = /** @type {keyof typeof ONNX_FILES} */ (values.dtype);
const folder = await ensureModel({ dtypes: ['fp32', dtype] });
const session_options = { intraOpNumThreads: 1 };
const exact = transformersModel(
  await pipeline('text-generation', folder, { dtype: 'fp32', session_options }),
);
const runtime = await import(values.wasm ? 'onnxruntime-web' : 'onnxruntime-node');
runtime.env.wasm.numThreads = 1;
const graph = readFileSync(join(folder, ONNX_FILES[dtype]));
const session = await runtime.InferenceSession.create(graph, session_options);
const model = onnxModel(session, { Tensor: runtime.Tensor, endTokens: exact.endTokens });
const sampler = await createSampler({ vocabulary: exact.vocabulary, chain: CHAINS['min-p'] });
const unfiltered = await createSampler({ chain: [] });

/**
 * The row after each token of a reply, read `size` tokens a pass.
 * @param {ReadyModel} model it holds the prompt, and does so again afterwards
 * @param {number[]} reply
 * @param {number} size
 */
async function rowsOf(model, reply, size) {
  const fork = model.fork();
  const rows = [];
  for (let at = 0; at < reply.length; at += size) {
    const tokens = reply.slice(at, at + size);
    rows.push(...(await fork.read(tokens, tokens.length)));
  }
  fork.dispose();
  return /** @type {Float32Array[]} */ (rows);
}

/** @param {Float32Array} row */
function logSoftmax(row) {
  const max = row.reduce((a, b) => Math.max(a, b));
  const shift = max + Math.log(row.reduce((sum, x) => sum + Math.exp(x - max), 0));
  return Float64Array.from(row).map((x) => x - shift);
}

/** @type {(p: Float64Array, q: Float64Array) => number} in nats, from log-probabilities */
const divergence = (p, q) => p.reduce((sum, x, id) => sum + Math.exp(x) * (x - q[id]), 0);

/**
 * The fraction of uniforms with which two distributions give different tokens.
 * @param {Survivors} a
 * @param {Survivors} b
 */
function disagreement(a, b) {
  let [i, j, reached, differing] = [0, 0, 0, 0];
  let [endA, endB] = [a.probs[0], b.probs[0]];
  while (i < a.ids.length && j < b.ids.length) {
    const end = Math.min(endA, endB);
    if (a.ids[i] !== b.ids[j]) differing += end - reached;
    reached = end;
    if (endA === end) endA += a.probs[++i];
    if (endB === end) endB += b.probs[++j];
  }
  return differing;
}

const totals = PASS_SIZES.map((size) => ({ size, nats: 0, worse: 0, gap: 0, minP: 0, bare: 0 }));
const contents = Object.values(TASKS).flat();
let rowCount = 0;

for (const content of contents) {
  const prompt = exact.encode([{ role: 'user', content }]);
  const reply = [];
  sampler.reset({ seed: 1 });
  for await (const { tokens } of generate(exact, { sampler, prompt, maxTokens: MAX_TOKENS })) {
    reply.push(...tokens);
  }
  rowCount += reply.length;
  await exact.rewind(prompt.length);
  await model.rewind(0);
  await model.read(prompt, 1);
  const truth = (await rowsOf(exact, reply, reply.length)).map(logSoftmax);
  const single = await rowsOf(model, reply, 1);
  let singleNats = 0;
  for (const total of totals) {
    const rows = total.size === 1 ? single : await rowsOf(model, reply, total.size);
    const nats = rows.reduce((sum, row, i) => sum + divergence(truth[i], logSoftmax(row)), 0);
    singleNats ||= nats;
    total.nats += nats;
    total.worse += Number(nats > singleNats);
    rows.forEach((row, i) => {
      total.gap = row.reduce((gap, x, id) => Math.max(gap, Math.abs(x - single[i][id])), total.gap);
      total.minP += disagreement(sampler.filter(row), sampler.filter(single[i]));
      total.bare += disagreement(unfiltered.filter(row), unfiltered.filter(single[i]));
    });
  }
}

await model.prepare();
console.log(`${dtype}, ${rowCount} rows of ${contents.length} replies.`);
console.log(`mixesPositions: ${model.mixesPositions}`);
console.table(
  totals.map(({ size, nats, worse, gap, minP, bare }) => ({
    'positions a pass': size,
    'KL from float32': (nats / rowCount).toPrecision(3),
    'replies further than with 1': worse,
    'largest change of a logit': gap.toPrecision(2),
    'token changes: min-p': (minP / rowCount).toPrecision(2),
    'no stages': (bare / rowCount).toPrecision(2),
  })),
);
