// Runs, as arbitraries.js describes them, on rows recorded from a real model.
import fc from 'fast-check';
import { recordedRows } from '../../recorded/index.js';
import { range } from '../reference/math.js';
import { chains, makeEmbeddings } from './arbitraries.js';

const rows = recordedRows();
const vocabSize = rows[0].logits.length;
const embeddings = makeEmbeddings({ seed: 1, dim: 6 }, vocabSize);

/** The ids of a row's likeliest tokens. */
export const leaders = (logits, count) =>
  range(logits.length)
    .sort((a, b) => logits[b] - logits[a])
    .slice(0, count);

/** Plays the row at `index` several times, after a prompt that repeats its likeliest tokens. */
export function recordedRun(chain, index, stepCount) {
  const { logits, promptIds } = rows[index % rows.length];
  const phrase = leaders(logits, 4);
  return {
    options: { vocabSize, chain, seed: index, embeddings },
    prompt: [...promptIds, ...phrase, ...phrase],
    steps: range(stepCount).map(() => ({ row: logits })),
  };
}

/** Random chains. A failure is reported as `[chain, index]`, since a row is too long to print. */
export const recordedRuns = fc.tuple(chains, fc.nat(rows.length - 1)).map(([chain, index]) => ({
  ...recordedRun(chain, index, 2),
  [fc.toStringMethod]: () => fc.stringify([chain, index]),
}));
