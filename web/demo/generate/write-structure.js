// One prompt three ways: held to a schema, free, and held to it within a short limit.
import { generate } from 'logit-sieve/generate';
import { FULL_LIMIT } from '../data/model.js';

/** @import { Job } from './messages.js' */
/** @import { Run, Structure } from './replies.js' */

const FAVOURITES = 5;

/** @type {(job: Job, structure: Structure) => Promise<void>} */
export async function writeStructure(
  { model, sampler, promptIds, send, signal },
  { schema, limit },
) {
  const plain = sampler.clone();
  plain.setChain([]);
  /** @type {Run[]} */
  const runs = [];

  for (const request of [
    { schema, maxTokens: FULL_LIMIT },
    { maxTokens: FULL_LIMIT },
    { schema, maxTokens: limit },
  ]) {
    /** @type {Run['tokens']} */
    const tokens = [];
    /** @param {import('logit-sieve/generate').Step} step */
    function onStep({ token: id, logits, forced, allowed }) {
      const { ids, probs } = plain.filter(logits);
      const ranks = new Set([...ids.subarray(0, FAVOURITES).keys(), ids.indexOf(id)]);
      const favourites = [...ranks].map((rank) => ({
        id: ids[rank],
        p: Number(probs[rank].toPrecision(3)),
        allowed: !allowed || (allowed[ids[rank] >> 5] & (1 << (ids[rank] & 31))) !== 0,
      }));
      tokens.push({ id, forced, favourites });
    }
    const options = { ...request, sampler: sampler.clone(), prompt: promptIds, signal, onStep };
    for await (const { stats, finish } of generate(model, options)) {
      if (signal?.aborted) return;
      const { passes, notSpeculating } = stats;
      const run = { tokens: [...tokens], passes, finish };
      send({ type: 'written', written: { promptIds, notSpeculating, runs: [...runs, run] } });
      if (finish) runs.push(run);
    }
  }
}
