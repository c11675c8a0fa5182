// The sampler's members, one at a time. properties.test.js compares whole runs with the reference.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { STAGES, createSampler, passAtK, topPSampling } from 'logit-sieve';
import { createVocabulary } from 'logit-sieve/text';
import { rowByRule } from '../golden/replay.js';
import { close, draws, softmax } from '../support/numbers.js';

const ROW = rowByRule('broad', 1, 300);
const STATEFUL = [{ type: 'penalties', presence: 2 }, { type: 'mirostat' }];
const seeded = (options) => createSampler({ seed: 7, ...options });

describe('seeds', () => {
  test('a number and a bigint are the same seed, modulo 2^64', async () => {
    const expected = draws(await seeded({ seed: -1 }), ROW);
    assert.deepEqual(draws(await seeded({ seed: 2n ** 64n - 1n }), ROW), expected);
    assert.notDeepEqual(draws(await seeded({ seed: 2 ** 32 - 1 }), ROW), expected);
  });

  test('samplers without one differ', async () => {
    assert.notDeepEqual(draws(await createSampler(), ROW), draws(await createSampler(), ROW));
  });

  test('reset clears history and stage state, and restarts the stream only with a seed', async () => {
    const sampler = await seeded({ chain: STATEFUL });
    const fresh = sampler.filter(ROW);
    const first = draws(sampler, ROW);
    assert.notDeepEqual(sampler.filter(ROW), fresh);
    sampler.reset();
    assert.deepEqual(sampler.filter(ROW), fresh);
    assert.notDeepEqual(draws(sampler, ROW), first);
    sampler.reset({ seed: 7 });
    assert.deepEqual(draws(sampler, ROW), first);
  });
});

describe('clone and fork', () => {
  test('a clone draws what its parent does', async () => {
    const sampler = await seeded({ chain: STATEFUL });
    draws(sampler, ROW, 300);
    assert.deepEqual(draws(sampler.clone(), ROW), draws(sampler, ROW));
  });

  test('forks keep history and stage state, differ from each other, and are reproducible', async () => {
    const family = async () => {
      const parent = await seeded({ chain: STATEFUL });
      draws(parent, ROW);
      const forks = [parent.fork(), parent.fork(), parent.fork().fork()];
      for (const fork of forks) assert.deepEqual(fork.filter(ROW), parent.filter(ROW));
      return [parent, ...forks].map((sampler) => draws(sampler, ROW).join());
    };
    const runs = await family();
    assert.equal(new Set(runs).size, 4);
    assert.deepEqual(await family(), runs);
  });

  test("forking does not move the parent's stream, and a seeded fork is a new sampler", async () => {
    const parent = await seeded({ seed: 1 });
    parent.fork();
    assert.deepEqual(draws(parent, ROW), draws(await seeded({ seed: 1 }), ROW));
    assert.deepEqual(draws(parent.fork({ seed: 7 }), ROW), draws(await seeded(), ROW));
  });

  test('forks that take turns, even between filter and commit, run as if alone', async () => {
    const chains = [
      STATEFUL,
      [{ type: 'adaptiveP', target: 0.2 }],
      [{ type: 'dry', multiplier: 3 }],
    ];
    const parent = await seeded({ maxHistory: 100 });
    const forks = chains.map((chain) => {
      const fork = parent.fork({ seed: 7 });
      fork.setChain(chain);
      return fork;
    });
    const alone = await Promise.all(chains.map((chain) => seeded({ chain, maxHistory: 100 })));
    for (let step = 0; step < 250; step++) {
      const offers = forks.map((fork) => fork.filter(ROW));
      forks.forEach((fork, i) => {
        assert.deepEqual(offers[i], alone[i].filter(ROW));
        fork.commit(alone[i].sample(ROW));
      });
    }
  });

  test('a fork outlives its disposed parent', async () => {
    const parent = await seeded();
    const fork = parent.clone();
    parent[Symbol.dispose]();
    parent.dispose();
    assert.deepEqual(draws(fork, ROW), draws(await seeded(), ROW));
  });
});

describe('history', () => {
  const seen = (sampler) => {
    const { ids, probs } = sampler.filter([0, 0, 0, 0]);
    return [...ids].filter((_, rank) => probs[rank] < probs[0]).sort();
  };

  test('takes bigints, and forgets the oldest past maxHistory', async () => {
    const sampler = await seeded({ maxHistory: 2, chain: [{ type: 'penalties', presence: 1 }] });
    sampler.accept(BigInt64Array.of(0n, 1n, 2n));
    assert.deepEqual(seen(sampler), [1, 2]);
    sampler.commit(3n);
    assert.deepEqual(seen(sampler), [2, 3]);
  });

  test('the reply starts after a prompt', async () => {
    const sampler = await seeded({ chain: [{ type: 'penalties', presence: 1, scope: 'reply' }] });
    sampler.accept([0, 1], { prompt: true });
    sampler.accept([2]);
    assert.deepEqual(seen(sampler), [2]);
  });

  test('setChain keeps history and stream, and gives stages fresh state', async () => {
    const sampler = await seeded({ chain: STATEFUL });
    const tokens = draws(sampler, ROW);
    sampler.setChain(STATEFUL);
    const twin = await seeded({ chain: STATEFUL });
    for (const token of tokens) twin.commit(token);
    assert.deepEqual(draws(sampler, ROW), draws(twin, ROW));
  });

  test('DRY and the n-gram ban handle 100,000 equal tokens', async () => {
    for (const stage of [
      { type: 'dry', multiplier: 1 },
      { type: 'noRepeatNgram', n: 50_000 },
    ]) {
      const sampler = await seeded({ maxHistory: 100_000, chain: [stage] });
      sampler.accept(new Int32Array(100_000).fill(1));
      assert.equal(sampler.sample([0, 1000]), 0);
    }
  });
});

describe('results', () => {
  test('the chain and the results are copies', async () => {
    const chain = [{ type: 'topK', k: 2 }];
    const sampler = await seeded({ chain });
    chain[0].k = 1;
    const first = sampler.filter([1, 2, 3]);
    sampler.filter([3, 2, 1]);
    assert.deepEqual([...first.ids], [2, 1]);
  });

  test('trace reports each stage', async () => {
    const row = [0, 3, 1, 2, -Infinity, 9];
    const chain = [
      { type: 'temperature', value: 2 },
      { type: 'minP', p: 0.3 },
      { type: 'topK', k: 2 },
      { type: 'logitBias', ban: [1], bias: { 3: 5 } },
    ];
    const { stages, cutBy } = (await seeded({ chain, tokenCount: 5 })).trace(row);
    assert.deepEqual([...cutBy], [1, 3, 2, -1, -1, -1]);
    assert.deepEqual(
      stages.map(({ type, kept, temperature }) => [type, kept, temperature]),
      [
        ['temperature', 4, 2],
        ['minP', 3, 1],
        ['topK', 2, 1],
        ['logitBias', 1, 1],
      ],
    );
    assert.deepEqual([stages[0].cutoff, stages[2].cutoff, stages[3].cutoff], [null, 2, null]);
    close(stages[1].cutoff, 3 + 2 * Math.log(0.3));
    const sets = [
      [1.5, 1, 0.5, 0],
      [1.5, 1, 0.5],
      [1.5, 1],
    ].map(softmax);
    close(
      stages.map((stage) => stage.mass),
      [1, 1 - sets[0][3], 1 - sets[1][2], sets[2][1]],
    );
    const entropies = sets.map((probs) => probs.reduce((sum, p) => sum - p * Math.log(p), 0));
    close(
      stages.map((stage) => stage.entropy),
      [...entropies, 0],
    );
  });

  test("logprobs give the model's softmax and the chain's, with no cap", async () => {
    const sampler = await seeded({ chain: [{ type: 'topK', k: 30 }] });
    const allowed = new Int32Array(10).fill(0x55555555);
    const twin = sampler.clone();
    const { ids, probs } = sampler.filter(ROW, { allowed });
    const token = sampler.sample(ROW, { allowed, logprobs: 40 });
    assert.equal(token, twin.sample(ROW, { allowed }));

    const { model, chain } = sampler.logprobs;
    const truth = softmax([...ROW]).map(Math.log);
    const ranked = [...ROW.keys()].sort((a, b) => ROW[b] - ROW[a] || a - b).slice(0, 40);
    assert.equal(sampler.logprobs.token, token);
    assert.deepEqual(
      model.top.map(({ id }) => id),
      ranked,
    );
    close(
      [model, ...model.top].map(({ logprob }) => logprob),
      [token, ...ranked].map((id) => truth[id]),
    );
    assert.deepEqual(
      chain.top.map(({ id }) => id),
      [...ids],
    );
    close(
      [chain, ...chain.top].map(({ logprob }) => Math.exp(logprob)),
      [probs[ids.indexOf(token)], ...probs],
    );
    sampler.sample(ROW);
    assert.equal(sampler.logprobs, null);
  });

  test('a NaN that the grammar forbids does not fail logprobs, and still fails later rows', async () => {
    const sampler = await seeded();
    assert.equal(sampler.sample([NaN, 1], { allowed: Int32Array.of(2), logprobs: 0 }), 1);
    assert.deepEqual(sampler.logprobs.model, { logprob: 0, top: [] });
    assert.throws(() => sampler.sample([NaN, 1]), { code: 'NAN_LOGIT' });
  });

  test('banning the infinite token leaves the finite ones', async () => {
    const sampler = await seeded({ chain: [{ type: 'logitBias', ban: [1] }] });
    assert.deepEqual([...sampler.filter([0, Infinity, 1]).ids], [2, 0]);
  });
});

test('topPSampling gives the rounded nucleus', () => {
  assert.deepEqual(topPSampling([1, 2, 3], 0.8), [0, 0.2689, 0.7311]);
  assert.deepEqual(topPSampling(Float32Array.of(0, 0, -Infinity), 1), [0.5, 0.5, 0]);
  for (const p of [0, 1.1, NaN, '1'])
    assert.throws(() => topPSampling([1], p), { code: 'INVALID_OPTION' });
  for (const row of [[], undefined, 'abc'])
    assert.throws(() => topPSampling(row, 1), { code: 'BAD_LOGITS' });
});

test('passAtK equals the ratio of binomials', () => {
  const choose = (n, k) => {
    let product = 1n;
    for (let i = 0; i < k; i++) product = (product * BigInt(Math.max(n - i, 0))) / BigInt(i + 1);
    return product;
  };
  for (const [n, c, k] of [
    [1, 0, 1],
    [1, 1, 1],
    [10, 3, 1],
    [10, 3, 7],
    [10, 3, 8],
    [200, 17, 10],
    [10_000, 2, 500],
  ]) {
    const wrong = Number((choose(n - c, k) * 10n ** 18n) / choose(n, k)) / 1e18;
    assert.ok(Math.abs(passAtK(n, c, k) - (1 - wrong)) < 1e-14, `${[n, c, k]}`);
  }
  assert.equal(passAtK(5, 0, 2), 0);
  for (const args of [[5, 6, 1], [5, 1, 6], [5, 1, 0], [1.5, 1, 1], ['5', 1, 1], []]) {
    assert.throws(() => passAtK(...args), { code: 'INVALID_OPTION' });
  }
});

test('STAGES gives a usable value and a slider range for every parameter', async () => {
  const vocabulary = createVocabulary(['a', '<think>', '</think>']);
  for (const [type, { params }] of Object.entries(STAGES)) {
    const stage = { type };
    for (const [key, info] of Object.entries(params)) {
      stage[key] = key === 'geometry' ? 0 : (info.default ?? info.example);
      if (info.type === 'function') stage[key] = () => {};
      if (typeof stage[key] !== 'number') continue;
      const [low, high] = info.usual ?? [info.min, info.max];
      assert.ok(low <= stage[key] && stage[key] <= high && info.help, `${type}.${key}`);
    }
    assert.ok((await seeded({ chain: [stage], vocabulary })).sample(ROW) < ROW.length);
  }
  assert.throws(() => (STAGES.minP.params.p.max = 2), TypeError);
});

test('exact Top-W keeps a central token however unlikely, when mass counts for nothing', async () => {
  const embeddings = { dim: 3, data: [9, 0, 0, 0, 9, 0, 0, 0, 9, 4, 4, 4, -20, -20, -20] };
  const sampler = await seeded({ embeddings, chain: [{ type: 'topWExact', beta: 0, lambda: 9 }] });
  assert.deepEqual([...sampler.filter([0, 0, 0, -50, -Infinity]).ids], [3]);
});
