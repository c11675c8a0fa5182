// Written against version 0.1, which printed program.js.txt. Edit them only to follow an
// upgrade step in CHANGELOG.md.
import { readFileSync } from 'node:fs';
import { STAGES, SieveError, chainFrom, createSampler, passAtK, topPSampling } from 'logit-sieve';
import { loadEmbeddings } from 'logit-sieve/embeddings';
import { connect, createSharedSampler } from 'logit-sieve/shared';
import { createProcessor } from 'logit-sieve/webllm';

const show = (...values) => console.log(values.map((value) => JSON.stringify(value)).join(' '));
let noise = 1;
const random = () => (noise = (Math.imul(noise, 1664525) + 1013904223) >>> 0) / 2 ** 32;
const nextRow = () =>
  Float32Array.from({ length: 300 }, (_, id) => 8 * random() + (id === 7 || id === 8 ? 5 : 0));

const chains = JSON.parse(readFileSync(new URL('chains.json', import.meta.url), 'utf8'));
const embeddings = { dim: 4, data: Float32Array.from({ length: 1200 }, random) };
for (const [seed, chain] of chains.entries()) {
  const sampler = await createSampler({ chain, seed, embeddings, tokenCount: 290, maxHistory: 6 });
  const draw = (from, options) => from.sample(nextRow(), options);
  sampler.accept([7, 8, 7n, 8, 7], { prompt: true });
  const tokens = [draw(sampler), draw(sampler, { uniform: 0.5 }), draw(sampler, { logprobs: 1 })];
  show(
    chain.map(({ type }) => STAGES[type].label),
    tokens,
    sampler.logprobs,
  );

  sampler.logits.set(nextRow());
  const { ids, probs } = sampler.filter(undefined, { allowed: new Int32Array(10).fill(-3) });
  sampler.commit(ids[0]);
  show(ids.length, probs[0], sampler.trace().stages, `${sampler.process(nextRow())[7]}`);
  const others = [sampler.clone(), sampler.fork(), sampler.fork({ seed: 5n })];
  others[2].setChain([]);
  sampler.reset();
  show([sampler, ...others].map((each) => Array.from({ length: 10 }, () => draw(each))));
  sampler.dispose();
}

const chain = chainFrom({ temperature: 0.8, top_p: 0.9, frequency_penalty: 1 }, 'openai');
const processor = await createProcessor({ chain });
await processor.begin({ seed: 1, prompt: [7] });
show([1, 2, 3].map(() => processor.processLogits(nextRow()).indexOf(0)));

show(topPSampling([1, 2, 3], 0.8), passAtK(10, 3, 2).toFixed(9));
show([loadEmbeddings, connect, createSharedSampler].map((value) => typeof value));
await createSampler({ chain: [{ type: 'topP', p: 2 }] }).catch((error) =>
  show(error instanceof SieveError, error.code),
);
