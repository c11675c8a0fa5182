// A call with no row samples what the caller put there, or nothing.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createSampler } from 'logit-sieve';

const GREEDY = [{ type: 'temperature', value: 0 }];
const GROWS = [{ type: 'logitBias', ban: new Array(300_000).fill(2) }, ...GREEDY];
const STALE = { code: 'BAD_STATE', message: /read sampler.logits again/ };

test("a fork's new view does not vouch for its parent's old one", async () => {
  const a = await createSampler({ vocabSize: 3, chain: GREEDY });
  const b = a.fork();
  const view = a.logits;
  const c = a.fork();
  view.set([9, 0, 0]);
  b.setChain(GROWS);
  assert.equal(view.length, 0, 'the memory has grown');
  assert.equal(b.logits.length, 3);
  view[1] = 99;
  assert.throws(() => a.sample(), STALE);
  assert.throws(() => c.sample(), STALE);

  a.logits[1] = 99;
  assert.deepEqual([a.sample(), b.sample(), c.sample()], [1, 1, 1]);
});

test('the view that process returns goes stale too', async () => {
  const sampler = await createSampler({ vocabSize: 3 });
  sampler.process();
  sampler.setChain(GROWS);
  assert.throws(() => sampler.filter(), STALE);
});

test('a call that is refused for its options leaves the row', async () => {
  const sampler = await createSampler({ vocabSize: 3, chain: GREEDY });
  sampler.logits.set([9, 0, 0]);
  for (const options of [{ uniform: 1 }, { logprobs: -1 }, { allowed: [] }, { dtype: 'f16' }]) {
    assert.throws(() => sampler.sample([0, 0, 9], options), { name: 'SieveError' });
    assert.equal(sampler.sample(), 0);
  }
  assert.throws(() => sampler.process(Object.freeze([0, 0, 9])), { code: 'BAD_LOGITS' });
  assert.equal(sampler.sample(), 0);
});

test('a row that is refused for its contents is never sampled afterwards', async () => {
  const sampler = await createSampler({ vocabSize: 3, chain: GREEDY });
  const fork = sampler.fork();
  for (const fail of [
    () => sampler.sample([0, 9, NaN]),
    () => sampler.filter([0, 9, 'x']),
    () => fork.trace([0, 0, 9], { allowed: Int32Array.of(0) }),
  ]) {
    sampler.logits.set([9, 0, 0]);
    assert.throws(fail, { name: 'SieveError' });
    assert.throws(() => sampler.sample(), STALE);
  }
  assert.equal(sampler.sample([0, 9, 0]), 1);
  assert.equal(sampler.sample(), 1);
});

test('a row in place that fails can be mended through the same view', async () => {
  const sampler = await createSampler({ vocabSize: 3, chain: GREEDY });
  const view = sampler.logits;
  view.set([NaN, 9, 0]);
  assert.throws(() => sampler.sample(), { code: 'NAN_LOGIT' });
  view[0] = 0;
  assert.equal(sampler.sample(), 1);
});

test('process leaves a whole row in place, whatever its dtype', async () => {
  const expected = [Math.E, 1, 1, 1].map((weight) => weight / (Math.E + 3));
  for (const [row, dtype] of [
    [Uint16Array.of(0x3c00, 0, 0, 0), 'f16'],
    [Uint16Array.of(0x3f80, 0, 0, 0), 'bf16'],
    [Float32Array.of(1, 0, 0, 0), 'f32'],
  ]) {
    const sampler = await createSampler();
    sampler.process(row, { dtype });
    const { probs } = sampler.filter();
    expected.forEach((p, rank) => assert.ok(Math.abs(probs[rank] - p) < 1e-6, dtype));
  }
});
