// node bench/generate-sameness.js [--wasm] [another ONNX file of the same model]
// How often a pass over several positions changes a reply. Each reply is drawn twice: a token a
// pass, and then with the first reply as its guesses.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { AutoTokenizer } from '@huggingface/transformers';
import { createSampler } from 'logit-sieve';
import { generate, onnxModel } from 'logit-sieve/generate';
import { createVocabulary } from 'logit-sieve/text';
import { ensureModel } from '../tools/model/ensure.js';
import { CHAINS, TASKS } from './generate-tasks.js';

/** @import { Survivors } from 'logit-sieve' */
/** @import { Step } from 'logit-sieve/generate' */

const MAX_TOKENS = 64;

const { values, positionals } = parseArgs({
  options: { wasm: { type: 'boolean' } },
  allowPositionals: true,
});
const folder = await ensureModel({ dtypes: ['fp32'] });
const graph = readFileSync(positionals[0] ?? join(folder, 'onnx/model.onnx'));
const runtime = await import(values.wasm ? 'onnxruntime-web' : 'onnxruntime-node');
runtime.env.wasm.numThreads = 1;
const session = await runtime.InferenceSession.create(graph, { intraOpNumThreads: 1 });
const tokenizer = await AutoTokenizer.from_pretrained(folder);
const model = onnxModel(session, { Tensor: runtime.Tensor, endTokens: [tokenizer.eos_token_id] });
const vocabulary = createVocabulary(tokenizer);
const sampler = await createSampler({ vocabulary, chain: CHAINS['min-p'] });

/**
 * @param {number[]} prompt
 * @param {false | number[]} speculate
 */
async function stepsOf(prompt, speculate) {
  /** @type {Step[]} */
  const steps = [];
  sampler.reset({ seed: 1 });
  const reply = generate(model, {
    sampler,
    prompt,
    maxTokens: MAX_TOKENS,
    speculate,
    onStep: (step) => steps.push(step),
  });
  while (!(await reply.next()).done);
  return steps;
}

/**
 * The share of uniforms with which two distributions give different tokens.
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

const judges = Object.entries({ ...CHAINS, 'no stages': [] }).map(([name, chain]) => {
  const judge = sampler.clone();
  judge.setChain(chain);
  return { name, judge, changes: 0 };
});
const contents = Object.values(TASKS).flat();
let [changedReplies, rows, guessed, largestGap] = [0, 0, 0, 0];

for (const content of contents) {
  const chat = tokenizer.apply_chat_template([{ role: 'user', content }], {
    add_generation_prompt: true,
    tokenize: false,
  });
  const prompt = tokenizer.encode(String(chat), { add_special_tokens: false });
  // Both replies start from this one cache.
  await model.rewind(0);
  await model.read(prompt, 1);
  const alone = await stepsOf(prompt, false);
  const guesses = alone.map(({ token }) => token);
  const together = await stepsOf(prompt, guesses);
  for (const [i, { logits, token }] of alone.entries()) {
    const other = together[i].logits;
    rows++;
    if (together[i].guessed) guessed++;
    largestGap = logits.reduce(
      (most, x, id) => Math.max(most, Math.abs(x - other[id])),
      largestGap,
    );
    for (const entry of judges) {
      entry.changes += disagreement(entry.judge.filter(logits), entry.judge.filter(other));
    }
    if (token === together[i].token) continue;
    changedReplies++;
    break;
  }
}

console.log(`${changedReplies} of ${contents.length} replies changed, with min-p.`);
console.log(`${rows} tokens were compared, of which ${guessed} had been guessed.`);
console.log(`A logit moved by at most ${largestGap.toExponential(1)}.`);
for (const { name, changes } of judges) {
  console.log(`The chance that a token changes, ${name}: ${(changes / rows).toExponential(1)}`);
}
