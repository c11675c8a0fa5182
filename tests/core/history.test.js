import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { createSampler } from 'logit-sieve';
import { assign, historyOf } from '../../web/core/internal.js';

const ROW = [0, 0, 0, 0];
const NO_BIGRAMS = [{ type: 'noRepeatNgram', n: 2 }];
/** Only its first two tokens show that 2 has followed 1. */
const longPrompt = (length) => [1, 2, ...new Array(length - 3).fill(0), 1];
const kept = (sampler, row) => [...sampler.filter(row).ids];

test('a stage that reads the whole text gets all of it, however the sampler came by it', async () => {
  for (const length of [9000, 100_000, 2 ** 20]) {
    const sampler = await createSampler({ chain: NO_BIGRAMS });
    sampler.accept(longPrompt(length), { prompt: true });
    assert.deepEqual(kept(sampler, ROW), [0, 1, 3]);

    const restored = await createSampler({ chain: NO_BIGRAMS });
    restored.restore(sampler.save());
    assert.deepEqual(kept(restored, ROW), [0, 1, 3]);

    const late = await createSampler();
    late.accept(longPrompt(length));
    late.setChain(NO_BIGRAMS);
    assert.deepEqual(kept(late.fork(), ROW), [0, 1, 3]);
  }
});

test('maxHistory still forgets', async () => {
  const sampler = await createSampler({ chain: NO_BIGRAMS, maxHistory: 50_000 });
  sampler.accept(longPrompt(50_001));
  assert.deepEqual(kept(sampler, ROW), [0, 1, 2, 3]);
});

test('a row written to sampler.logits outlasts the growth of the history', async () => {
  for (const step of [
    (s) => s.sample(),
    (s) => s.sample(s.logits),
    (s) => s.process(s.logits).indexOf(0),
  ]) {
    const sampler = await createSampler({ chain: NO_BIGRAMS, vocabSize: 4 });
    sampler.accept(longPrompt(200_000));
    sampler.logits.set([-99, -99, 99, 9]);
    assert.equal(step(sampler), 3);
  }
});

test('copies that take turns each keep their own history', async () => {
  const action = fc.tuple(
    fc.constantFrom('accept', 'accept', 'sample', 'clone', 'assign', 'reset', 'restore'),
    fc.nat(),
    fc.nat(),
    fc.array(fc.nat(3), { maxLength: 90, size: 'max' }),
  );
  const actions = fc.array(action, { minLength: 40, maxLength: 40 });
  const property = fc.asyncProperty(
    fc.constantFrom(0, 1, 5, 70, 9999),
    actions,
    async (maxHistory, list) => {
      let seen;
      const chain = [{ type: 'custom', apply: ({ history }) => void (seen = [...history]) }];
      const all = [{ sampler: await createSampler({ chain, maxHistory, seed: 1 }), tokens: [] }];
      const latest = ({ tokens }) => tokens.slice(Math.max(tokens.length - maxHistory, 0));
      for (const [kind, i, j, ids] of list) {
        const [one, other] = [all[i % all.length], all[j % all.length]];
        const { sampler } = one;
        if (kind === 'accept') sampler.accept(ids);
        if (kind === 'clone') all.push({ ...one, sampler: sampler.clone() });
        if (kind === 'assign') assign(sampler, other.sampler);
        if (kind === 'restore') sampler.restore(other.sampler.save());
        if (kind === 'reset') sampler.reset();
        const added = { accept: ids, sample: kind === 'sample' && [sampler.sample(ROW)] }[kind];
        if (added) one.tokens = [...one.tokens, ...added];
        else if (kind !== 'clone') one.tokens = kind === 'reset' ? [] : other.tokens;
        other.sampler.filter(ROW);
        assert.deepEqual(seen, latest(other));
      }
      for (const one of all) assert.deepEqual([...historyOf(one.sampler).tokens], latest(one));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test('draw and then commit is sample, for a try that learns too', async () => {
  const parent = await createSampler({ chain: [{ type: 'mirostat', tau: 2 }], seed: 1 });
  const [sampled] = parent.tries(1000);
  const drawn = sampled.clone();
  const row = [1, 0.5, 0, 0.8];
  for (let step = 0; step < 20; step++) {
    const token = drawn.draw(row, { logprobs: 2 });
    assert.equal(sampled.sample(row, { logprobs: 2 }), token);
    assert.deepEqual(drawn.logprobs, sampled.logprobs);
    drawn.commit(token);
    assert.deepEqual(drawn.save(), sampled.save());
  }
});
