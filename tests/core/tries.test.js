// Both promises, on made-up models whose replies can be listed.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createSampler } from 'logit-sieve';
import { Reference } from '../reference/index.js';
import { randomStream } from '../support/arbitraries.js';

const [VOCAB, LENGTH] = [3, 3];

/** A row that depends on all that the model has read. */
function rowAfter(reply) {
  const random = randomStream(reply.reduce((hash, token) => 7 * hash + token + 1, 5));
  return Array.from({ length: VOCAB }, () => 3 * random());
}

function replyOf(sampler, length = LENGTH) {
  const reply = [];
  while (reply.length < length) reply.push(sampler.sample(rowAfter(reply)));
  return reply.join('');
}

/** Each reply's probability, by the float64 reference. `variants` are the equally likely chains of a step. */
function listReplies(variants, path = [], chance = 1, chances = new Map()) {
  const reply = path.map(({ token }) => token);
  if (reply.length === LENGTH) {
    return chances.set(reply.join(''), (chances.get(reply.join('')) ?? 0) + chance);
  }
  for (const chain of variants) {
    const reference = new Reference({ chain });
    reply.forEach((token, i) => {
      reference.filter(rowAfter(reply.slice(0, i)));
      reference.commit(token);
    });
    const { ids, probs } = reference.filter(rowAfter(reply));
    ids.forEach((token, rank) =>
      listReplies(
        variants,
        [...path, { token }],
        (chance * probs[rank]) / variants.length,
        chances,
      ),
    );
  }
  return chances;
}

/** Pearson's statistic, against a bound that chance passes about once in 100,000. */
function assertDistribution(replies, chances) {
  assert.ok(replies.every((reply) => chances.has(reply)));
  let statistic = 0;
  for (const [reply, chance] of chances) {
    const expected = chance * replies.length;
    statistic += (replies.filter((other) => other === reply).length - expected) ** 2 / expected;
  }
  const freedom = chances.size - 1;
  const bound = freedom * (1 - 2 / (9 * freedom) + 4.27 * Math.sqrt(2 / (9 * freedom))) ** 3;
  assert.ok(statistic < bound, `chi-square ${statistic} on ${freedom} degrees of freedom`);
}

const xtc = (probability) => ({ type: 'xtc', probability, threshold: 0.25 });
const mirostat = [{ type: 'mirostat', tau: 1.2, eta: 1 }];
const CHAINS = {
  'plain sampling': [[], [[]]],
  XTC: [[xtc(0.5)], [[xtc(0)], [xtc(1)]]],
  Mirostat: [mirostat, [mirostat]],
};

for (const [name, [chain, variants]] of Object.entries(CHAINS)) {
  for (const spacing of ['stratified', 'even']) {
    test(`each ${spacing} try alone has the distribution of ${name}`, async () => {
      const sampler = await createSampler({ chain, seed: 1 });
      const groups = Array.from({ length: 4000 }, () =>
        sampler.tries(3, { spacing }).map((each) => replyOf(each)),
      );
      const chances = listReplies(variants);
      for (const index of [0, 1, 2])
        assertDistribution(
          groups.map((group) => group[index]),
          chances,
        );
    });
  }

  test(`with ${name}, no set of replies is covered less than by independent forks`, async () => {
    const [groupCount, size] = [3000, 5];
    const sampler = await createSampler({ chain, seed: 2 });
    const groups = Array.from({ length: groupCount }, () =>
      sampler.tries(size).map((each) => replyOf(each)),
    );
    const chances = [...listReplies(variants)];
    const random = randomStream(3);
    const sets = [
      ...chances.map((entry) => [entry]),
      ...Array.from({ length: 60 }, () => chances.filter(() => random() < 0.2)),
    ];
    let gain = 0;
    for (const set of sets) {
      const right = new Map(set);
      const independent = 1 - (1 - set.reduce((sum, [, chance]) => sum + chance, 0)) ** size;
      const covered =
        groups.filter((group) => group.some((reply) => right.has(reply))).length / groupCount;
      const error = Math.sqrt((independent * (1 - independent)) / groupCount);
      assert.ok(covered >= independent - 4 * error - 1e-9, `${covered} against ${independent}`);
      gain += (covered - independent) / sets.length;
    }
    assert.ok(gain > 0.01, `the mean gain is ${gain}`);
  });
}

test('2^16 tries give each reply its share of them, to within its two ends', async () => {
  const sampler = await createSampler({ seed: 3 });
  const counts = new Map();
  for (const each of sampler.tries(2 ** 16)) {
    const reply = replyOf(each);
    counts.set(reply, (counts.get(reply) ?? 0) + 1);
  }
  for (const [reply, chance] of listReplies([[]])) {
    assert.ok(Math.abs(counts.get(reply) - chance * 2 ** 16) < 2.1, reply);
  }
});

test('evenly spaced tries find any one reply as often as the bound allows', async () => {
  const sampler = await createSampler({ seed: 4 });
  const [reply, chance] = [...listReplies([[]])].sort((a, b) => b[1] - a[1])[0];
  const count = Math.ceil(1 / chance);
  for (let i = 0; i < 500; i++) {
    assert.ok(sampler.tries(count, { spacing: 'even' }).some((each) => replyOf(each) === reply));
  }
});

test('a long run of near-certain tokens loses none of the spread', async () => {
  const sampler = await createSampler({ seed: 5 });
  const lastTokens = sampler.tries(8).map((each) => {
    for (let i = 0; i < 3000; i++)
      assert.equal(each.sample([0, -25, -25, -25, -25, -25, -25, -25]), 0);
    return each.sample(new Array(8).fill(0));
  });
  assert.deepEqual(lastTokens.sort(), [0, 1, 2, 3, 4, 5, 6, 7]);
});

test('a long reply is unbiased at its end', async () => {
  const sampler = await createSampler({ seed: 6 });
  const ends = Array.from({ length: 1500 }, () => {
    const [each] = sampler.tries(3, { spacing: 'even' });
    return Array.from({ length: 90 }, () => each.sample([0, 0, 0]))
      .slice(-2)
      .join('');
  });
  assertDistribution(
    ends,
    new Map([0, 1, 2].flatMap((a) => [0, 1, 2].map((b) => [`${a}${b}`, 1 / 9]))),
  );
});

test('a token rarer than one try in n is drawn as often as it should be', async () => {
  const sampler = await createSampler({ seed: 7 });
  const rare = 1 / 4000;
  let drawn = 0;
  for (let i = 0; i < 200; i++) {
    for (const each of sampler.tries(1000)) drawn += each.sample([0, Math.log(rare / (1 - rare))]);
  }
  assert.ok(Math.abs(drawn - 50) < 4 * Math.sqrt(50 * 0.75), `${drawn} times, for 50`);
});

test('a try survives clone, save, logprobs, and filter or process then commit', async () => {
  const sampler = await createSampler({ chain: mirostat, seed: 8 });
  const elsewhere = await createSampler({ chain: mirostat });
  for (let each of sampler.tries(50)) {
    const direct = each.clone();
    const reply = [];
    for (const way of ['filter', 'process', 'logprobs', 'uniform']) {
      const row = rowAfter(reply);
      const token = direct.sample(row);
      if (way === 'logprobs') assert.equal(each.sample(row, { logprobs: 2 }), token);
      else if (way === 'uniform') assert.equal(each.sample(row, { uniform: each.uniform }), token);
      else {
        each[way](row.slice());
        elsewhere.restore(each.clone().save());
        each = elsewhere.clone();
        each.commit(token);
      }
      reply.push(token);
      assert.deepEqual(each.save(), direct.save());
    }
  }
});

test('what keeps a try, and what makes it an ordinary sampler', async () => {
  const sampler = await createSampler({ seed: 9 });
  const flat = new Array(40).fill(0);
  const spreadsAfter = (change) => {
    const tokens = sampler.tries(40).map((each) => (change(each) ?? each).sample(flat));
    return new Set(tokens).size === 40;
  };
  const certain = flat.map((_, id) => (id ? -Infinity : 0));
  assert.ok(spreadsAfter((each) => each.accept([1, 2], { prompt: true })));
  assert.ok(spreadsAfter((each) => each.reset()));
  assert.ok(spreadsAfter((each) => each.setChain([{ type: 'minP', p: 0.5 }])));
  assert.ok(spreadsAfter((each) => void each.sample(certain)));
  assert.ok(spreadsAfter((each) => void each.sample(flat, { allowed: Int32Array.of(4) })));

  let seed = 0;
  assert.ok(!spreadsAfter((each) => each.reset({ seed: seed++ })));
  assert.ok(!spreadsAfter((each) => each.fork()));
  assert.ok(!spreadsAfter((each) => void each.sample(certain, { uniform: 0.5 })));
  assert.ok(!spreadsAfter((each) => (each.filter(certain), each.commit(1))));
  assert.ok(!spreadsAfter((each) => each.commit(0)));
});

test("a caller who picks from filter's tokens at random still gets an exact sample", async () => {
  const sampler = await createSampler({ seed: 10 });
  const random = randomStream(1);
  const replies = Array.from({ length: 6000 }, () => {
    const [each] = sampler.tries(2);
    const { ids, probs } = each.filter(rowAfter([]));
    let left = random();
    const reply = [ids[probs.findIndex((p) => (left -= p) < 0)]];
    each.commit(reply[0]);
    while (reply.length < LENGTH) reply.push(each.sample(rowAfter(reply)));
    return reply.join('');
  });
  assertDistribution(replies, listReplies([[]]));
});

test('bad arguments are refused, and a seed makes the same group again', async () => {
  const sampler = await createSampler({ seed: 11 });
  const before = sampler.save();
  for (const args of [
    [0],
    [2 ** 16 + 1],
    [1.5],
    [],
    [2, { spacing: 'odd' }],
    [2, { n: 1 }],
    [2, { seed: 0.5 }],
  ]) {
    assert.throws(() => sampler.tries(...args), { code: 'INVALID_OPTION' });
  }
  const replies = (options) => sampler.tries(9, options).map((each) => replyOf(each, 12));
  assert.deepEqual(replies({ seed: 1 }), replies({ seed: 1 }));
  assert.deepEqual(sampler.save(), before);
  assert.notDeepEqual(replies(), replies());
});
