// Plays a run (see arbitraries.js) on the library and on the reference, and compares every step.
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { createSampler } from '../../web/index.js';
import { drawFrom, Reference } from '../reference/index.js';
import { sum } from '../reference/math.js';

const agrees = (p, expected) => Math.abs(p - expected) <= Math.max(1e-5 * expected, 1e-9);

const bytes = (array) => Buffer.from(array.buffer, array.byteOffset, array.byteLength);

/** What a call returns, or the `error` code and `close` of a row that it refuses. */
function outcome(call) {
  try {
    return call();
  } catch (error) {
    if (error.code !== 'NAN_LOGIT' && error.code !== 'NO_CANDIDATES') throw error;
    return { error: error.code, close: error.close };
  }
}

/** The first way in which a `filter` result differs from the reference's, or undefined. */
export function difference(actual, expected) {
  if (actual.error || expected.error) {
    if (actual.error === expected.error) return undefined;
    return `${actual.error ?? 'survivors'}, not ${expected.error ?? 'survivors'}`;
  }
  if (actual.ids.length !== expected.ids.length) {
    return `${actual.ids.length} survivors, not ${expected.ids.length}`;
  }
  const probOf = new Map(expected.ids.map((id, rank) => [id, expected.probs[rank]]));
  for (const [rank, id] of actual.ids.entries()) {
    if (expected.closeOrder ? !probOf.has(id) : id !== expected.ids[rank]) {
      return `token ${id} at rank ${rank}, not ${expected.ids[rank]}`;
    }
    if (!agrees(actual.probs[rank], probOf.get(id))) {
      return `token ${id} has probability ${actual.probs[rank]}, not ${probOf.get(id)}`;
    }
  }
  return undefined;
}

// These hold however close the step is.

function assertDistribution({ ids, probs }, unmaskedIds) {
  assert.equal(new Set(ids).size, ids.length, 'a token is listed twice');
  assert.ok(Math.abs(sum(probs) - 1) < 1e-6, 'the probabilities do not add up to 1');
  assert.ok(
    probs.every((p, rank) => p >= 0 && !(p > probs[rank - 1] * (1 + 1e-6))),
    'not in rank order',
  );
  const unmasked = new Set(unmaskedIds);
  assert.ok(
    ids.every((id) => unmasked.has(id)),
    'a masked token survives',
  );
}

function assertProcessed(row, { ids, probs }) {
  const probOf = new Map(Array.from(ids, (id, rank) => [id, probs[rank]]));
  row.forEach((logProb, id) => {
    const ok = probOf.has(id)
      ? Number.isFinite(logProb) && agrees(Math.exp(logProb), probOf.get(id))
      : logProb === -Infinity;
    if (!ok) assert.fail(`process gives token ${id} ${logProb}; filter gives ${probOf.get(id)}`);
  });
}

/** On the input's scale, a cutoff parts the tokens that a stage kept from those that it cut. */
function assertCutoff(cutoff, row, kept, before) {
  const margin = 1e-6 * Math.max(Math.abs(cutoff), 1);
  const onItsSide = (id) =>
    kept.has(id) ? row[id] >= cutoff - margin : row[id] <= cutoff + margin;
  assert.ok(before.every(onItsSide), `the cutoff ${cutoff} is not where the cut is`);
}

function assertTrace({ stages, cutBy }, { ids }, expected, row) {
  const uncut = expected.inputIds.filter((id) => cutBy[id] === -1);
  assert.deepEqual(new Set(uncut), new Set(ids), 'trace and filter keep different tokens');
  assert.equal(stages.length, expected.stages.length);
  let before = expected.inputIds;
  let isInputScale = row[before[0]] < Infinity;
  for (const [index, { type, ids: after, close, ...figures }] of expected.stages.entries()) {
    if (close) break;
    assert.equal(stages[index].type, type);
    assert.equal(stages[index].kept, after.length, `the count that stage ${index} keeps`);
    const kept = new Set(after);
    assert.ok(
      before.every((id) => kept.has(id) || cutBy[id] === index),
      `cutBy of stage ${index}`,
    );
    for (const [name, value] of Object.entries(figures)) {
      const traced = stages[index][name];
      assert.ok(
        Math.abs(traced - value) <= 1e-5 * value + 1e-6,
        `stage ${index} has ${name} ${traced}, not ${value}`,
      );
    }
    isInputScale &&= !['logitBias', 'penalties', 'dry', 'custom'].includes(type);
    if (isInputScale && stages[index].cutoff !== null)
      assertCutoff(stages[index].cutoff, row, kept, before);
    before = after;
  }
}

/** Counts the steps compared, those too close to call, and those of them that came out differently. */
export class Tally {
  steps = 0;
  close = 0;
  excused = 0;

  /** Were close calls common, a fault could hide among them. */
  assertRare({ close, excused }) {
    assert.ok(this.close <= close * this.steps && this.excused <= excused * this.steps, `${this}`);
  }

  toString() {
    return `${this.steps} steps, ${this.close} too close to call, ${this.excused} of those different`;
  }
}

/** Returns false once the library and the reference have parted, within the tolerance. */
function checkStep({ sampler, twin, reference }, step, tally) {
  const { allowed, uniform, force } = step;
  const row = Float32Array.from(step.row);
  const original = row.slice();
  const processed = row.slice();
  const expected = outcome(() => reference.filter(row, { allowed }));
  const actual = outcome(() => sampler.filter(row, { allowed }));
  const trace = outcome(() => sampler.trace(row, { allowed }));

  // The twin is only ever told of tokens by `commit`, and is cloned, saved and restored after
  // each step.
  assert.deepEqual(
    outcome(() => twin.filter(row, { allowed })),
    actual,
    'commit and sample leave different states',
  );
  const processing = outcome(() => twin.process(processed, { allowed }));

  const fault = difference(actual, expected);
  if (fault && !expected.close) assert.fail(fault);
  tally.steps++;
  if (expected.close) tally.close++;
  if (fault) tally.excused++;

  if (actual.error) {
    for (const other of [trace, processing, outcome(() => sampler.sample(row, { allowed }))]) {
      assert.equal(other.error, actual.error);
    }
    assert.ok(bytes(processed).equals(bytes(original)), 'a failed process changed its row');
  } else if (!expected.error) {
    assertDistribution(actual, expected.inputIds);
    assertProcessed(processed, actual);
    assertTrace(trace, actual, expected, row);

    const token = force ?? sampler.sample(row, { allowed, uniform });
    if (force === undefined) {
      assert.ok(actual.probs[actual.ids.indexOf(token)] > 0, `drew ${token}, which was cut`);
      const judge = fault || expected.closeOrder ? actual : expected;
      const { tokens } = drawFrom(judge, uniform ?? reference.uniform);
      assert.ok(tokens.includes(token), `drew ${token}, not ${tokens.join(' or ')}`);
    } else {
      sampler.commit(token);
    }
    twin.commit(token);
    reference.commit(token);
  }
  assert.ok(bytes(row).equals(bytes(original)), "the caller's row changed");
  return !fault;
}

export async function checkRun({ options, prompt = [], steps }, tally = new Tally()) {
  const players = {
    sampler: await createSampler({ seed: 0, ...options }),
    twin: await createSampler({ seed: 0, ...options }),
    reference: new Reference(options),
  };
  try {
    for (const player of Object.values(players)) player.accept(prompt, { prompt: true });
    for (const step of steps) {
      for (const player of Object.values(players)) {
        if (step.first === 'reset') player.reset();
        if (step.first === 'reseed') player.reset({ seed: 7 });
        if (step.first === 'setChain') player.setChain(options.chain);
        player.accept(step.accept ?? []);
      }
      if (!checkStep(players, step, tally)) break;
      const { twin } = players;
      players.twin = twin.fork();
      players.twin.reset();
      players.twin.restore(twin.clone().save());
      twin.dispose();
    }
  } finally {
    players.sampler.dispose();
    players.twin.dispose();
  }
}

/** Checks `numRuns` random runs. A failure reports the smallest run that shows it. */
export async function checkRuns(runs, { seed, numRuns }) {
  const tally = new Tally();
  await fc.assert(
    fc.asyncProperty(runs, (run) => checkRun(run, tally)),
    { seed, numRuns },
  );
  return tally;
}
