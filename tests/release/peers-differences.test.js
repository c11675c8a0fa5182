// The deliberate differences that docs/other-tools.md lists, each shown on the peer itself.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { llamaOn, transformersOn } from '../../tools/peers/steps.js';
import { chainFrom, createSampler } from '../../web/index.js';

const FLT_MAX = 3.4028234663852886e38;
const [FLAT, NEARLY_FLAT, MASKED] = [0, 1, 2];
const rows = [
  [0, 0, 0, 0, 0, 0, 0, 0],
  [0.01, 0.009, 0.008, 0.007, 0.006, 0.005, 0.004, 0.003],
  [10, 9, 0, -FLT_MAX, -FLT_MAX, 1, 2, 3],
].map((row) => Float32Array.from(row));
const all = [0, 1, 2, 3, 4, 5, 6, 7];

const ours = async (chain, row) => [...(await createSampler({ chain })).filter(rows[row]).ids];
const kept = ([{ logits }]) => [...logits.keys()].sort();

test('transformers treats equal logits in its own way', async () => {
  const cases = [
    [{ top_k: 3 }, all, [0, 1, 2]],
    [{ top_p: 0.5 }, [4, 5, 6, 7], [0, 1, 2, 3]],
    [{ typical_p: 0.5 }, all, [0, 1, 2, 3]],
    [{ epsilon_cutoff: 0.5 }, all, [0]],
  ].map(([config, peer, own]) => ({ config: { do_sample: true, ...config }, peer, own }));
  const jobs = cases.map(({ config }) => ({ config, prompt: [0], rows: [FLAT] }));
  const steps = await transformersOn(rows, jobs);
  for (const [index, { config, peer, own }] of cases.entries()) {
    assert.deepEqual(kept(steps[index]), peer);
    assert.deepEqual(await ours(chainFrom(config, 'transformers'), FLAT), own);
  }
});

const llama = await llamaOn(rows);

test("llama.cpp's top-nσ counts a mask of −FLT_MAX as a logit, and takes 0 for off", async () => {
  const peer = (n, row) => kept(llama([['top_n_sigma', n], ['dist'], ['step', row]]));
  assert.deepEqual(peer(1, MASKED), all);
  assert.deepEqual(await ours([{ type: 'topNSigma', n: 1 }], MASKED), [0, 1]);
  assert.deepEqual(peer(0, NEARLY_FLAT), all);
  assert.deepEqual(await ours([{ type: 'topNSigma', n: 0 }], NEARLY_FLAT), [0]);
});

test("llama.cpp's dynamic temperature counts masked tokens in n", async () => {
  const [{ logits }] = llama([['temp_ext', 1, 0.5, 1], ['dist'], ['step', MASKED]]);
  const sampler = await createSampler({
    chain: [{ type: 'dynamicTemperature', value: 1, range: 0.5 }],
  });
  const [{ temperature }] = sampler.trace(rows[MASKED]).stages;
  const ratio = (temperature - 0.5) / (rows[MASKED][0] / logits.get(0) - 0.5);
  assert.ok(Math.abs(ratio - Math.log(8) / Math.log(6)) < 1e-4);
});

test("llama.cpp's Mirostat 1 keeps one token when k overflows", async () => {
  assert.deepEqual(
    kept(
      llama([
        ['mirostat', 5, 0.1],
        ['step', NEARLY_FLAT],
      ]),
    ),
    [0],
  );
  assert.deepEqual(await ours([{ type: 'mirostat', version: 1 }], NEARLY_FLAT), all);
});
