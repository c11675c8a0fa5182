// Forks take turns in one wasm instance, and only part of a history moves with each turn.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { createSampler } from 'logit-sieve';

const ROW = [1, 0.5, 0, 0.2, 0.9];
const CHAINS = [
  [],
  [{ type: 'penalties', frequency: 0.4, window: 2 }],
  [{ type: 'dry', multiplier: 2, allowedLength: 1 }, { type: 'mirostat' }],
];
const action = fc.record({
  who: fc.nat(),
  what: fc.noBias(
    fc.constantFrom(
      ...'sample sample sample accept commit reset setChain clone tries restore'.split(' '),
    ),
  ),
  tokens: fc.array(fc.nat(4), { maxLength: 20, size: 'max' }),
});

function act(sampler, { what, tokens }) {
  if (what === 'sample') return sampler.sample(ROW);
  if (what === 'accept') return sampler.accept(tokens);
  if (what === 'commit') return sampler.commit(tokens.length % 5);
  if (what === 'reset') return sampler.reset();
  if (what === 'restore') return sampler.restore(sampler.save());
  return sampler.setChain(CHAINS[tokens.length % 3]);
}

test('forks that share an instance do what samplers with one each do', async () => {
  const actions = fc.array(action, { maxLength: 60, size: 'max' });
  const property = fc.asyncProperty(fc.nat(9), actions, async (maxHistory, script) => {
    const create = () => createSampler({ maxHistory, seed: 1 });
    const forks = [await create()];
    const loners = [await create()];
    /** What each loner has been through, for making its copies without any fork. */
    const pasts = [[]];
    for (const step of script) {
      const i = step.who % forks.length;
      if (step.what !== 'clone' && step.what !== 'tries') {
        assert.equal(act(forks[i], step), act(loners[i], step));
        pasts[i].push((sampler) => (act(sampler, step), sampler));
      } else if (forks.length < 4) {
        const copy = (sampler) =>
          step.what === 'clone' ? [sampler.clone()] : sampler.tries(2, { seed: 3 });
        for (const [j, fork] of copy(forks[i]).entries()) {
          const past = [
            ...pasts[i],
            (sampler) => (step.what === 'clone' ? sampler : copy(sampler)[j]),
          ];
          forks.push(fork);
          pasts.push(past);
          loners.push(past.reduce((sampler, redo) => redo(sampler), await create()));
        }
      }
    }
    forks.forEach((fork, i) => assert.deepEqual(fork.save(), loners[i].save()));
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test('commit learns from the last row that was filtered', async () => {
  const sampler = await createSampler({ chain: [{ type: 'mirostat' }], seed: 1 });
  const [direct, detour, other] = [sampler.clone(), sampler.clone(), sampler.clone()];
  const otherRow = [5, 0, 0, 0, 0];
  direct.filter(ROW);
  direct.trace(otherRow);
  detour.filter(ROW);
  detour.filter(otherRow);
  other.filter(otherRow);
  const token = sampler.sample(ROW);
  for (const each of [direct, detour, other]) each.commit(token);
  assert.deepEqual(direct.save(), sampler.save());
  assert.deepEqual(detour.save(), other.save());
  assert.notDeepEqual(detour.save(), direct.save());
});

test("ids past a mask's end are forbidden, whatever a longer mask allowed before", async () => {
  const sampler = await createSampler({ vocabSize: 100 });
  assert.equal(sampler.filter(undefined, { allowed: new Int32Array(4).fill(-1) }).ids.length, 100);
  assert.equal(sampler.filter(undefined, { allowed: Int32Array.of(-1) }).ids.length, 32);
});
