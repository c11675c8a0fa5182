// Compares the library with the steps that a peer took (see tools/peers/steps.js).
import assert from 'node:assert/strict';
import { createSampler } from '../../web/index.js';
import { recordedRows } from '../../recorded/index.js';
import { normalise, range, sum } from '../reference/math.js';
import { leaders } from './recorded-runs.js';

export const rows = recordedRows().map(({ logits }) => logits);

/** Each row once, after a prompt of tokens that the rows find likely. */
export const everyRow = {
  prompt: rows.flatMap((row) => leaders(row, 3)),
  rows: range(rows.length),
};

/** A few rows in a loop, so that the text repeats itself as a stuck model's does. */
export const looping = {
  prompt: leaders(rows[0], 2),
  rows: range(120).map((step) => [7, 11, 15, 13, 20, 19][step % 6]),
};

/**
 * Follows the peer's tokens through `chain`, and compares each step's survivors and probabilities.
 * A peer's float32 sums can misplace a cut, so a step may differ by one token in 500, if those
 * hold less than `strayMass` of the probability. Returns how many steps did.
 */
export async function assertAgreement(chain, run, peerSteps, { strayMass = 0 } = {}) {
  assert.equal(peerSteps.length, run.rows.length);
  const sampler = await createSampler({ chain, vocabSize: rows[0].length, seed: 1 });
  sampler.accept(run.prompt, { prompt: true });
  let strayed = 0;
  for (const [step, { token, logits }] of peerSteps.entries()) {
    const { ids, probs } = sampler.filter(rows[run.rows[step]]);
    const ours = new Map(Array.from(ids, (id, rank) => [id, probs[rank]]));
    const top = [...logits.values()].reduce((a, b) => Math.max(a, b));
    const peerProbs = normalise([...logits.values()].map((logit) => Math.exp(logit - top)));
    const theirs = new Map([...logits.keys()].map((id, i) => [id, peerProbs[i]]));

    const only = (a, b) => [...a].filter(([id]) => !b.has(id)).map(([, p]) => p);
    const [onlyOurs, onlyTheirs] = [sum(only(ours, theirs)), sum(only(theirs, ours))];
    if (ours.size !== theirs.size || [...ours.keys()].some((id) => !theirs.has(id))) {
      strayed++;
      const stray = onlyOurs + onlyTheirs;
      const strayCount = only(ours, theirs).length + only(theirs, ours).length;
      assert.ok(
        stray < strayMass && strayCount <= ours.size / 500,
        `step ${step}: kept ${ours.size}, the peer ${theirs.size}; they differ by ${stray}`,
      );
    }
    for (const [id, p] of ours) {
      const expected = (theirs.get(id) * (1 - onlyOurs)) / (1 - onlyTheirs);
      if (Math.abs(p - expected) > 3e-5 * expected + 1e-9) {
        assert.fail(`step ${step}: token ${id} has probability ${p}, the peer's ${expected}`);
      }
    }
    sampler.commit(token);
  }
  sampler.dispose();
  return strayed;
}
