import assert from 'node:assert/strict';
import { test } from 'node:test';
import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { createSampler } from 'logit-sieve';
import { rowByRule } from '../golden/replay.js';
import { draws } from '../support/numbers.js';

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');

const BUSY_CHAIN = [
  { type: 'penalties', repeat: 1.1 },
  { type: 'dry', multiplier: 0.8 },
  { type: 'topW', geometry: 0, beta: 9 },
  { type: 'topP', p: 0.9 },
];

test('the workspace is within 32 bytes a token plus 1 MB', async () => {
  for (const vocabSize of [10, 128_256, 2 ** 21]) {
    for (const chain of [
      [],
      BUSY_CHAIN,
      ...(vocabSize < 3e5 ? [[{ type: 'adaptiveP', target: 0.3 }]] : []),
    ]) {
      const sampler = await createSampler({ vocabSize, chain });
      sampler.sample();
      assert.ok(sampler.logits.buffer.byteLength <= 32 * vocabSize + 2 ** 20, `${vocabSize}`);
    }
  }
});

test('forks, clones and ordinary chains never detach logits', async () => {
  const sampler = await createSampler({ vocabSize: 128_256 });
  const { logits } = sampler;
  const forks = Array.from({ length: 1000 }, (_, i) => (i % 2 ? sampler.fork() : sampler.clone()));
  forks[0].setChain(BUSY_CHAIN);
  forks[1].setChain([{ type: 'adaptiveP', target: 0.3 }]);
  logits[77] = 99;
  assert.equal(forks[999].logits, logits);
  assert.equal(forks[999].sample(), 77);
});

test('after the memory grows, a call with no row fails until logits is read again', async () => {
  const sampler = await createSampler({ vocabSize: 100_000 });
  const fork = sampler.fork();
  const old = sampler.logits;
  sampler.setChain([
    { type: 'logitBias', ban: Array.from({ length: 270_000 }, (_, i) => i % 90_000) },
  ]);
  old[5] = 99;
  assert.throws(() => fork.sample(), { code: 'BAD_STATE', message: /read sampler.logits again/ });
  sampler.logits[5] = 99;
  assert.equal(fork.sample(), 5);
  assert.ok(sampler.sample() >= 90_000);
});

test('running out of wasm memory is an error, and every sampler goes on', async (t) => {
  const row = rowByRule('broad', 1, 100);
  const sampler = await createSampler({ vocabSize: 100, chain: BUSY_CHAIN });
  const twin = sampler.clone();
  const grow = t.mock.method(WebAssembly.Memory.prototype, 'grow', () => {
    throw new RangeError('no more pages');
  });
  const chain = [{ type: 'logitBias', ban: new Array(100_000).fill(1) }];
  assert.throws(() => sampler.setChain(chain), { code: 'OUT_OF_MEMORY' });
  await assert.rejects(createSampler({ vocabSize: 100 }), { code: 'OUT_OF_MEMORY' });
  assert.deepEqual(draws(sampler, row), draws(twin, row));
  grow.mock.restore();
  sampler.setChain(chain);
  assert.equal(sampler.filter(row).ids.length, 99);
});

function bufferBytes() {
  collect();
  collect();
  return process.memoryUsage().arrayBuffers;
}

test('a fork costs under 1 KB until it adds a token, then at most 8 bytes a history token, and the collector frees it', async () => {
  const sampler = await createSampler({ vocabSize: 10 });
  sampler.accept(new Int32Array(5000));
  const before = bufferBytes();
  const forks = Array.from({ length: 1000 }, () => sampler.fork());
  assert.ok(bufferBytes() - before < 1000 * forks.length);
  for (const fork of forks) fork.commit(1);
  const each = (bufferBytes() - before) / forks.length;
  assert.ok(each > 4 * 5000 && each <= 8 * 5000 + 4096, `${each} bytes`);
  forks.length = 0;
  assert.ok(bufferBytes() - before < 1e6);
});

test('a step allocates nothing', async () => {
  const row = rowByRule('broad', 1, 200);
  const sampler = await createSampler({ chain: BUSY_CHAIN.slice(0, 2), maxHistory: 16 });
  const fork = sampler.fork();
  const options = { allowed: new Int32Array(7).fill(-2) };
  const young = () =>
    getHeapSpaceStatistics().find((space) => space.space_name === 'new_space').space_used_size;
  const growth = (steps) => {
    collect();
    const before = young();
    for (let i = 0; i < steps; i++) {
      sampler.sample(row, options);
      fork.sample();
    }
    return young() - before;
  };
  growth(20_000);
  // One object a step would be 64,000 bytes or more, too few to start a collection and hide.
  const bytes = Math.min(growth(2000), growth(2000));
  assert.ok(bytes >= 0 && bytes < 16_000, `${bytes} bytes`);
});

test('a chain that fits where its workspace then does not leaves the old one working', async (t) => {
  const sampler = await createSampler({ vocabSize: 100_000 });
  const twin = sampler.clone();
  t.mock.method(WebAssembly.Memory.prototype, 'grow', () => {
    throw new RangeError('no more pages');
  });
  const chain = [{ type: 'logitBias', ban: new Array(180_000).fill(1) }];
  assert.throws(() => sampler.setChain(chain), { code: 'OUT_OF_MEMORY' });
  assert.equal(sampler.sample(), twin.sample());
});
