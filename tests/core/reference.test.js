// The reference judges the library, so it is first held to answers from elsewhere.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import fc from 'fast-check';
import { drawFrom, Reference, uniformAt } from '../reference/index.js';
import { range, sum } from '../reference/math.js';
import { philox } from '../reference/philox.js';
import { transportCost } from '../reference/transport.js';
import { assertKnownAnswer, knownAnswers } from '../support/known-answers.js';

const assertNear = (actual, expected) =>
  assert.ok(Math.abs(actual - expected) < 1e-6, `${actual} is not ${expected}`);

/** What a stage adds to each of `size` zero logits, the last of which it must leave alone. */
function shifts(stage, size, prepare, options) {
  const reference = new Reference({ chain: [stage], ...options });
  prepare(reference);
  const { ids, probs } = reference.filter(new Float32Array(size));
  const logProb = (id) => Math.log(probs[ids.indexOf(id)]);
  return range(size).map((id) => Number((logProb(id) - logProb(size - 1)).toFixed(6)));
}

test('the reference gives every known answer', async () => {
  // It trusts its options, so the refusals are left to the library's own tests.
  for (const known of knownAnswers().filter(({ error }) => error !== 'INVALID_OPTION')) {
    await assertKnownAnswer(known, (options) => new Reference(options)).catch((cause) => {
      throw new Error(known.name, { cause });
    });
  }
});

describe("the reference's uniforms", () => {
  test("Philox4x32-10 gives Random123's known answers", () => {
    const ones = 0xffffffff;
    assert.deepEqual(
      philox([0, 0, 0, 0], [0, 0]),
      [0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8],
    );
    assert.deepEqual(
      philox([ones, ones, ones, ones], [ones, ones]),
      [0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd],
    );
    assert.deepEqual(
      philox([0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344], [0xa4093822, 0x299f31d0]),
      [0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1],
    );
  });

  test('a uniform is the top 53 bits of two words, and seeds wrap at 2^64', () => {
    assert.equal(uniformAt(0, 0, 0), Number(0x6627e8d5e169c58dn >> 11n) / 2 ** 53);
    assert.equal(uniformAt(-1, 3, 1), uniformAt(2n ** 64n - 1n, 3, 1));
  });

  test('only a commit advances the stream, and only a seed restarts it', () => {
    const reference = new Reference({ seed: 7 });
    reference.accept([1, 2]);
    reference.commit(0);
    reference.reset();
    assert.equal(reference.uniform, uniformAt(7, 1, 0));
    reference.reset({ seed: 8 });
    assert.equal(reference.uniform, uniformAt(8, 0, 0));
  });
});

test("the reference's transport equals the best assignment of unit masses", () => {
  const cheapest = ([row, ...rows], sinks) =>
    row ? Math.min(...sinks.map((j, k) => row[j] + cheapest(rows, sinks.toSpliced(k, 1)))) : 0;
  const four = (arbitrary) => fc.array(arbitrary, { minLength: 4, maxLength: 4 });
  const units = fc.array(fc.tuple(fc.nat(3), fc.nat(3)), { minLength: 1, maxLength: 6 });
  fc.assert(
    fc.property(units, four(four(fc.nat(20))), (pairs, cost) => {
      const masses = (side) =>
        range(4).map((i) => sum(pairs.map((pair) => (pair[side] === i) / 7)));
      const expected = cheapest(
        pairs.map(([i]) => cost[i]),
        pairs.map(([, j]) => j),
      );
      assertNear(transportCost(masses(0), masses(1), cost), expected / 7);
    }),
    { seed: 1, numRuns: 500 },
  );
});

describe('the reference, on cases worked out on paper', () => {
  const row = [0.5, 0.25, 0.15, 0.1].map(Math.log);
  const kept = (stage, logits = row) => new Reference({ chain: [stage] }).filter(logits).ids;

  test('top-a and p-less', () => {
    assert.deepEqual(kept({ type: 'topA', a: 0.5 }), [0, 1, 2]); // 0.5 · 0.5² = 0.125
    assert.deepEqual(kept({ type: 'pLess' }), [0]); // Σp² = 0.345
    assert.deepEqual(kept({ type: 'pLess' }, [3, 3, 3]), [0, 1, 2]);
  });

  test('DRY', () => {
    const dry = (options, history) =>
      shifts({ type: 'dry', multiplier: 1, base: 2, ...options }, 5, (r) => r.accept(history));
    const history = [0, 1, 2, 2, 1, 2, 3, 0, 1, 2];
    assert.deepEqual(dry({}, history), [0, 0, -2, -1, 0]);
    assert.deepEqual(dry({ window: 6 }, history), [0, 0, 0, -1, 0]);
    assert.deepEqual(dry({ breakers: [[3, 0]] }, history), [0, 0, -1, -1, 0]);
    assert.deepEqual(dry({ breakers: [[3]] }, history), [0, 0, -2, 0, 0]);
  });

  test('penalties, by window, scope and what the history still holds', () => {
    const prepare = (reference) => {
      reference.accept([0, 0], { prompt: true });
      reference.accept([1, 0]);
    };
    const stage = { type: 'penalties', frequency: 1, presence: 0.5 };
    assert.deepEqual(shifts(stage, 3, prepare), [-3.5, -1.5, 0]);
    assert.deepEqual(shifts({ ...stage, scope: 'reply' }, 3, prepare), [-1.5, -1.5, 0]);
    assert.deepEqual(shifts({ ...stage, window: 1 }, 3, prepare), [-1.5, 0, 0]);
    assert.deepEqual(shifts(stage, 3, prepare, { maxHistory: 3 }), [-2.5, -1.5, 0]);
  });

  test('Mirostat 2 moves mu by the surprise of a survivor only', () => {
    const reference = new Reference({ chain: [{ type: 'mirostat', tau: 1.1, eta: 1 }] });
    assert.deepEqual(reference.filter(row).ids, [0, 1]); // 2^−2.2 = 0.218
    reference.commit(3);
    assert.deepEqual(reference.filter(row).ids, [0, 1]);
    reference.commit(0); // mu = 2.2 − (log₂ 1.5 − 1.1) = 2.715, and 2^−mu = 0.1523
    assert.deepEqual(reference.filter(row).ids, [0, 1]);
    reference.commit(0); // mu = 3.230, and 2^−mu = 0.1066
    assert.deepEqual(reference.filter(row).ids, [0, 1, 2]);
  });

  test('Mirostat 1 recovers the exponent of a Zipf row', () => {
    const zipf = range(200).map((i) => -2 * Math.log(i + 1));
    // k = (2^10 / (1 − 1/200))^(1/2) = 32.08
    assert.equal(kept({ type: 'mirostat', version: 1 }, zipf).length, 32);
  });

  test('adaptive-p favours the target, then makes up for a likelier token', () => {
    const reference = new Reference({ chain: [{ type: 'adaptiveP', target: 0.25, decay: 0.5 }] });
    const { ids, probs } = reference.filter(row);
    assert.deepEqual(ids, [1, 2, 3, 0]);
    assertNear(Math.log(probs[0] / probs[2]), 2.5 / 1.5); // x = 0.5
    reference.commit(0); // W/N = 0.375, so it aims at 0.125
    assert.deepEqual(reference.filter(row).ids.slice(2), [1, 0]);
  });
});

describe('what the reference calls too close', () => {
  const close = (chain, row) => new Reference({ chain }).filter(row).close;

  test('a quantity near its threshold, unless the boundary is exact on paper', () => {
    assert.match(close([{ type: 'topP', p: 0.500002 }], [0, 0]), /^topP/);
    assert.equal(close([{ type: 'topP', p: 0.5 }], [0, 0]), null);
    assert.equal(close([{ type: 'topP', p: 0.5001 }], [0, 0]), null);
    assert.match(close([{ type: 'minP', p: Math.exp(-1) }], [0, -1]), /^minP/);
    assert.equal(close([{ type: 'minP', p: 1 }], [0, 0]), null);
  });

  test('an order that rounding decides, but not a real tie', () => {
    const bias = (bias) => [{ type: 'logitBias', bias }];
    assert.match(close(bias({ 0: 1, 1: 1 }), [0, 1e-40]), /order/);
    assert.equal(close(bias({ 0: 1 }), [1, 2]), null);
  });

  test('a uniform at a boundary between two tokens', () => {
    const halves = { ids: [4, 2], probs: [0.5, 0.5] };
    assert.deepEqual(drawFrom(halves, 0.5), { token: 2, tokens: [4, 2] });
    assert.deepEqual(drawFrom(halves, 0.49), { token: 4, tokens: [4] });
  });
});
