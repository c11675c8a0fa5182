// The exact mode: a chain's chance of writing a given answer, with no sampling.
import { STAGES } from 'logit-sieve';
import { sharedLength } from '../../web/generate/reading/text.js';
import { rowsAfter } from '../model/rows.js';
import { within } from './files.js';
import { exactLists } from './filing.js';
import { prepare } from './job.js';

/** @import { Sampler } from 'logit-sieve' */
/** @import { Span } from './coverage.js' */
/** @import { Job } from './job.js' */

/** @param {import('./chains.js').Candidate} candidate */
export function refuseInexact({ label, chain, grammar }) {
  const stage = chain.find(({ type }) => STAGES[type].random);
  if (!stage && !grammar) return;
  const cause = stage ? `${stage.type}, which tosses a coin of its own` : 'a grammar';
  throw new Error(
    `the chain '${label}': the exact mode cannot score ${cause}; use the sampled mode`,
  );
}

/**
 * The probability of the tokens that rank above one.
 * @param {Float32Array} logProbs
 * @param {number} token
 */
function massAbove(logProbs, token) {
  const own = logProbs[token];
  let mass = 0;
  for (let id = 0; id < token; id++) if (logProbs[id] >= own) mass += Math.exp(logProbs[id]);
  for (let id = token + 1; id < logProbs.length; id++) {
    if (logProbs[id] > own) mass += Math.exp(logProbs[id]);
  }
  return mass;
}

/**
 * @param {Sampler} sampler at the start of its reply; the tokens are committed to it
 * @param {Float32Array[]} rows the logits at each step
 * @param {number[][]} steps the token wanted at each step; any of several may be the last
 * @returns {Span[]} one for each last token with which the sampler can write the reply
 */
function spansOfWriting(sampler, rows, steps) {
  /** @type {Span[]} */
  let spans = [[0, 1]];
  for (let i = 0; i < steps.length && spans.length > 0; i++) {
    const [[start, width]] = spans;
    sampler.logits.set(rows[i]);
    // The probabilities of filter, without its sort.
    const logProbs = /** @type {Float32Array} */ (sampler.process());
    spans = steps[i]
      .filter((token) => logProbs[token] > -Infinity)
      .map((token) => [
        start + width * massAbove(logProbs, token),
        width * Math.exp(logProbs[token]),
      ]);
    sampler.commit(steps[i][0]);
  }
  return spans;
}

/**
 * Leaves out each list that starts with another, since a reply would have ended there.
 * @param {number[][]} lists
 */
const disjoint = (lists) =>
  lists.filter((ids, i) =>
    lists.every(
      (other, j) =>
        sharedLength(other, ids) < other.length || (other.length === ids.length && j >= i),
    ),
  );

/**
 * @param {Job} job
 * @param {{ widthsOnly?: boolean }} [options] format 1 of the journal has no starts; with
 *   `widthsOnly` its work is used all the same, and gives starts of NaN
 * @returns {Promise<Span[][][]>} by chain and problem, the spans of the answer and its terminator
 */
export async function runExact(job, { widthsOnly = false } = {}) {
  const { model, problems, candidates, onProgress } = job;
  const { stops } = job.framing;
  candidates.forEach(refuseInexact);
  if (stops.length === 0 && model.endTokens.length === 0) {
    throw new Error('the model has no stop token, so --stop must say what ends an answer');
  }
  const cut = problems.find(({ answer }) => stops.some((stop) => answer.includes(stop)));
  if (cut) throw new Error(`${cut.place}: no reply can be this answer, which holds a --stop text`);

  const { tokenized, samplerAfter, placeOf } = await prepare(
    job,
    (answers) => Math.max(...answers.map(({ length }) => length)) + 1,
  );
  const ending = stops.length ? [] : [model.endTokens];
  const listFor = exactLists(job);
  const units = tokenized.map(({ promptIds, endedAnswers }) => {
    const ways = disjoint(endedAnswers).map((ids) => [...ids.map((id) => [id]), ...ending]);
    return { promptIds, ways, list: listFor(promptIds, ways) };
  });
  const pending = [...units.entries()].filter(
    ([, { list }]) => !(widthsOnly ? list.values.length : Array.isArray(list.values[0])),
  );

  let done = units.length - pending.length;
  onProgress?.(done, units.length);
  for (const [p, { promptIds, ways, list }] of pending) {
    /** @type {Span[][]} */
    const spans = candidates.map(() => []);
    for (const steps of ways) {
      const rows = await rowsAfter(model, promptIds, steps.slice(0, -1).flat());
      spans.forEach((own, c) =>
        within(placeOf(c, p), () => own.push(...spansOfWriting(samplerAfter(c, p), rows, steps))),
      );
    }
    list.put(0, spans);
    onProgress?.(++done, units.length);
  }
  return candidates.map((_, c) =>
    units.map(({ list: { values } }) =>
      Array.isArray(values[c]) ? values[c] : [[NaN, values[c]]],
    ),
  );
}
