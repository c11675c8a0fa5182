// Shortcuts that only some calls take, each against the plain way to the same result.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createSampler } from 'logit-sieve';
import fc from 'fast-check';
import { rowByRule } from '../golden/replay.js';
import { recordedRow } from '../golden/scripts.js';

const HALVES = {
  f16: { fraction: 10, nans: [0x7c01, 0xfe00], infinity: 0x7c00 },
  bf16: { fraction: 7, nans: [0x7f81, 0xffc0], infinity: 0x7f80 },
};

function valueOf(bits, dtype) {
  const { fraction, infinity } = HALVES[dtype];
  const size = bits & 0x7fff;
  const sign = bits >> 15 ? -1 : 1;
  if (size >= infinity) return size > infinity ? NaN : sign * Infinity;
  const [exponent, rest] = [size >> fraction, (size % 2 ** fraction) / 2 ** fraction];
  return sign * (exponent ? 1 + rest : 2 * rest) * 2 ** (exponent + 1 - 2 ** (14 - fraction));
}

/** Halves whose sizes run from 1/4 to 32, of which this share is negative. */
function halvesByRule(dtype, length, negativeShare) {
  const { fraction } = HALVES[dtype];
  const [sizes, signs] = [1, 2].map((seed) => rowByRule('flat', seed, length));
  const quarter = (2 ** (14 - fraction) - 3) << fraction;
  return Uint16Array.from(
    sizes,
    (size, i) => quarter + size * (7 << fraction) + (signs[i] < negativeShare ? 0x8000 : 0),
  );
}

const floatsOf = (halves, dtype) => Float32Array.from(halves, (bits) => valueOf(bits, dtype));

const CHAINS = [
  [{ type: 'minP', p: 0.05 }],
  [{ type: 'topP', p: 0.9 }],
  [{ type: 'mirostat', tau: 15 }],
  [{ type: 'topNSigma', n: 1 }],
  [
    { type: 'penalties', repeat: 2 },
    { type: 'logitBias', bias: { 5: 9, 999: 30 } },
    { type: 'topK', k: 9 },
  ],
];

for (const [dtype, { nans, infinity }] of Object.entries(HALVES)) {
  test(`a row of ${dtype} gives what its floats give`, async () => {
    const allowed = new Int32Array(32).fill(0x5a5a5a5a);
    for (const chain of CHAINS) {
      const settings = { chain, seed: 1, nan: 'mask' };
      const [narrow, wide] = [await createSampler(settings), await createSampler(settings)];
      for (const negativeShare of [0, 0.5, 1]) {
        for (const odd of [0, 0x8000, ...nans, infinity, infinity | 0x8000]) {
          const halves = halvesByRule(dtype, 1001, negativeShare).fill(odd, 130, 131);
          const floats = floatsOf(halves, dtype);
          for (const options of [{}, { allowed }]) {
            const filtered = narrow.filter(halves, { ...options, dtype });
            assert.deepEqual(filtered, wide.filter(floats, options));
            narrow.sample(halves, { ...options, dtype, logprobs: 3 });
            wide.sample(floats, { ...options, logprobs: 3 });
            assert.deepEqual(narrow.logprobs, wide.logprobs);
          }
        }
      }
    }
  });

  test(`a NaN of either sign in a row of ${dtype} is named`, async () => {
    const sampler = await createSampler();
    for (const nan of nans) {
      const halves = halvesByRule(dtype, 1001, 0.5).fill(nan, 130, 131);
      assert.throws(() => sampler.sample(halves, { dtype }), /logit 130 is NaN/);
    }
  });

  test(`a row of ${dtype} stays in place, and can be read through a view of any age`, async () => {
    const sampler = await createSampler({ chain: [{ type: 'topK', k: 5 }] });
    const [first, second] = [0.2, 0.8].map((share) => halvesByRule(dtype, 1001, share));
    const survivors = sampler.filter(first, { dtype });
    sampler.setChain([{ type: 'topK', k: 5 }]);
    assert.deepEqual(sampler.fork().filter(), survivors);
    const view = sampler.logits;
    assert.deepEqual(view, floatsOf(first, dtype));
    assert.deepEqual(sampler.filter(), survivors);
    sampler.sample(second, { dtype });
    assert.deepEqual(view, floatsOf(second, dtype));
  });

  test(`floats that follow a row of ${dtype} are left as they are`, async () => {
    const halves = halvesByRule(dtype, 1001, 0.5);
    const floats = rowByRule('broad', 1, 1001);
    const [given, processed, eager] = await Promise.all([1, 2, 3].map(() => createSampler()));
    given.sample(halves, { dtype });
    given.sample(floats);
    assert.deepEqual(given.logits, floats);
    processed.process(halves.slice(), { dtype });
    assert.deepEqual(processed.logits, eager.process(floatsOf(halves, dtype)));
  });
}

test('a draw that does not wait for top-p changes token just where the survivors do', async () => {
  for (const name of ['story-name', 'story-opening', 'chat-dinner']) {
    for (const value of [1, 1.5]) {
      const row = recordedRow(name);
      const chain = [
        { type: 'temperature', value },
        { type: 'topP', p: 0.95 },
      ];
      const sampler = await createSampler({ chain });
      const { ids, probs } = sampler.filter(row);
      let before = 0;
      for (const [rank, prob] of probs.entries()) {
        if (rank < 30 || rank % 97 === 0 || rank === ids.length - 1) {
          for (const share of [1e-4, 0.02, 0.5, 0.98, 1 - 1e-4]) {
            assert.equal(sampler.sample(row, { uniform: before + share * prob }), ids[rank]);
          }
        }
        before += prob;
      }
      sampler.sample(row, { uniform: 0, logprobs: 1 });
      assert.ok(Math.abs(sampler.logprobs.chain.logprob - Math.log(probs[0])) < 1e-12);
    }
  }
});

test("DRY counts back to the breaker that starts last, whatever the others' lengths", async () => {
  const token = fc.nat(2);
  const breaker = fc.array(token, { minLength: 2, maxLength: 9 });
  const sampler = await createSampler();
  const startsAt = (history, start) => (tokens) => tokens.every((t, i) => history[start + i] === t);

  const property = (phrase, breakers) => {
    // The phrase has been followed by token 3, so its penalty shows the length that was counted.
    const history = [...phrase, 3, ...phrase];
    const start = history.findLastIndex((_, i) => breakers.some(startsAt(history, i)));
    const longest = Math.max(...breakers.filter(startsAt(history, start)).map((b) => b.length));
    const length = Math.min(phrase.length, start < 0 ? Infinity : history.length - start - longest);
    sampler.setChain([{ type: 'dry', multiplier: 1, base: 1.1, allowedLength: 1, breakers }]);
    sampler.reset();
    sampler.accept(history);
    const logprobs = sampler.process([0, 0, 0, 0, 0]);
    const penalty = length > 0 ? 1.1 ** (length - 1) : 0;
    assert.ok(Math.abs(logprobs[4] - logprobs[3] - penalty) < 1e-5);
  };
  const phrase = fc.array(token, { minLength: 1, maxLength: 30, size: 'max' });
  fc.assert(fc.property(phrase, fc.array(breaker, { maxLength: 12 }), property), { numRuns: 2000 });
});

const maskOf = (length, allows) =>
  Uint32Array.from({ length: Math.ceil(length / 32) }, (_, word) =>
    [...Array(32).keys()].reduce((bits, i) => bits | (allows(32 * word + i) << i), 0),
  );

const MASKS = {
  'a few tokens': (id) => id % 4099 === 7,
  'a token in most blocks': (id) => id % 83 === 0,
  'every other stretch': (id) => id % 1000 < 500,
  'nearly all': (id) => id % 37 > 0,
};

for (const [name, allows] of Object.entries(MASKS)) {
  test(`a mask of ${name} gives what -Infinity in the row gives`, async () => {
    const length = 20_011;
    const allowed = maskOf(length, allows);
    for (const chain of [[], [{ type: 'typical', p: 0.9 }], ...CHAINS]) {
      const [masked, plain] = await Promise.all(
        [1, 2].map(() => createSampler({ chain, seed: 1 })),
      );
      for (const share of [0, 0.5, 1]) {
        const halves = halvesByRule('f16', length, share).map((x, id) =>
          id === 37 * 27 ? 0x7e00 : x,
        );
        const floats = floatsOf(halves, 'f16');
        const edited = floats.map((x, id) => (allows(id) ? x : -Infinity));
        assert.equal(masked.sample(floats, { allowed }), plain.sample(edited));
        assert.equal(masked.sample(halves, { allowed, dtype: 'f16' }), plain.sample(edited));
        assert.deepEqual(masked.filter(floats, { allowed }), plain.filter(edited));
      }
    }
  });
}

test('a row of which a narrow mask needed little is all there for whoever reads it next', async () => {
  const earlier = rowByRule('broad', 1, 5000);
  const halves = halvesByRule('f16', 5000, 0.5);
  const floats = floatsOf(halves, 'f16');
  const allowed = maskOf(5000, (id) => id === 9);
  const survivors = (await createSampler()).filter(floats);
  for (const [row, dtype] of [[floats], [halves, 'f16']]) {
    const afterDraw = async (given) => {
      const sampler = await createSampler();
      sampler.sample(earlier);
      assert.equal(sampler.sample(given, { allowed, dtype }), 9);
      return sampler;
    };
    assert.deepEqual((await afterDraw(row)).logits, floats);
    assert.deepEqual((await afterDraw(row)).fork().filter(), survivors);

    const moved = row.slice();
    const sampler = await afterDraw(moved);
    structuredClone(moved, { transfer: [moved.buffer] });
    assert.throws(() => sampler.sample(), /detached/);
    assert.throws(() => sampler.sample(), /detached/);
    sampler.logits.set(floats);
    assert.deepEqual(sampler.filter(), survivors);
  }
});

test("log-probabilities of a long row are within 1e-6 of float64's", async () => {
  const rows = [
    ...['story-name', 'story-opening', 'chat-dinner'].map(recordedRow),
    ...['flat', 'broad'].map((rule) => rowByRule(rule, 1, 250_002)),
    // Equal logits give equal errors, which do not cancel.
    ...[9, 13.3, 17.7, 21, 24.4, 27].map((top) => new Float32Array(250_002).fill(top, 77, 78)),
  ];
  for (const row of rows) {
    const top = row.reduce((a, b) => Math.max(a, b));
    const truth = (id, temperature) => {
      const mass = row.reduce((sum, logit) => sum + Math.exp((logit - top) / temperature), 0);
      return (row[id] - top) / temperature - Math.log(mass);
    };
    const sampler = await createSampler({ chain: [{ type: 'temperature', value: 1.3 }], seed: 1 });
    const token = sampler.sample(row, { logprobs: 1 });
    const { model, chain } = sampler.logprobs;
    assert.ok(Math.abs(model.logprob - truth(token, 1)) < 1e-6);
    assert.ok(Math.abs(chain.logprob - truth(token, 1.3)) < 1e-6);
    assert.ok(model.top[0].logprob <= 0);
    // A mask changes the draw's work on the row, but not the model's figures.
    sampler.sample(row, { logprobs: 1, allowed: maskOf(row.length, (id) => id % 2) });
    assert.deepEqual(sampler.logprobs.model.top, model.top);
  }
});
