import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createSampler } from 'logit-sieve';

const ban = (...ids) => ({ type: 'logitBias', ban: ids });

async function outcome(chain, row) {
  const sampler = await createSampler({ chain });
  try {
    return [...sampler.filter(row).ids];
  } catch (error) {
    return error.code;
  }
}

test('when bans take the infinite tokens, cuts have done what they do to large ones', async () => {
  const topK = (k) => ({ type: 'topK', k });
  for (const [chain, row, expected] of [
    [[topK(1), ban(0)], [Infinity, Infinity, 1], 'NO_CANDIDATES'],
    [[topK(1), ban(0)], [Infinity, 5, 1], 'NO_CANDIDATES'],
    [[topK(2), ban(0, 1)], [Infinity, Infinity, 1], 'NO_CANDIDATES'],
    [[topK(2), ban(0)], [Infinity, 5, 1], [1]],
    [[{ type: 'minP', p: 0.1 }, ban(0)], [Infinity, 5, 1], 'NO_CANDIDATES'],
    [[{ type: 'topP', p: 0.9, minKeep: 2 }, ban(0)], [Infinity, 1, 5], [2]],
    [[{ type: 'temperature', value: 0 }, ban(0)], [Infinity, 5, 1], 'NO_CANDIDATES'],
    [
      [{ type: 'temperature', value: 2 }, ban(0)],
      [Infinity, 5, 1],
      [1, 2],
    ],
    [[ban(0, 1), topK(1)], [Infinity, Infinity, 1, 2], [3]],
  ]) {
    const large = row.map((logit) => Math.min(logit, 1000));
    assert.deepEqual(await outcome(chain, row), expected, JSON.stringify(chain));
    assert.deepEqual(await outcome(chain, large), expected, JSON.stringify(chain));
  }
});
