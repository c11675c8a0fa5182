// Runs a job, and yields its replies' pieces.
import { assign } from '../core/internal.js';
import { distinctPieces } from './distinct.js';
import { grammarsOf } from './grammars.js';
import { jobOf } from './job.js';
import { Passes } from './passes.js';
import { Reply } from './reply.js';
import { holdsReply, samplersFor, tokensTellState } from './samplers.js';

/** @import { Sampler } from '../core/sampler.js' */
/** @import { Job } from './job.js' */
/** @import { Model } from './models/types.js' */
/** @import { GenerateOptions, Piece } from './types.js' */

/** @typedef {Job & { grammars: import('./grammars.js').Grammars }} Run A job that is ready to start. */
/** @typedef {AsyncGenerator<Piece, void, undefined>} Pieces */

/**
 * Streams a model's reply. Bad options throw at once; nothing else happens before the first piece
 * is asked for.
 * @param {Model} model
 * @param {GenerateOptions} options
 * @returns {Pieces}
 */
export function generate(model, options) {
  return piecesOf(jobOf(model, options, 'generate'));
}

/**
 * @param {Job} job
 * @returns {Pieces}
 */
export async function* piecesOf(job) {
  const run = { ...job, grammars: await grammarsOf(job) };
  const samplers = await samplersFor(run, (sampler) => bringUpToDate(run, sampler));
  const passes = new Passes(run);
  try {
    if (run.tries === 'distinct') return yield* distinctPieces(run, passes, samplers[0]);
    const { width } = passes;
    for (let first = 0; first < samplers.length; first += width) {
      const replies = samplers
        .slice(first, first + width)
        .map((sampler, i) => new Reply(run, { index: first + i, sampler }));
      yield* sideBySide(replies, passes, first + width >= samplers.length);
    }
  } finally {
    passes.close();
  }
}

/**
 * Each reply draws one token at a time however many rows a pass gave, so neither guesses nor a batch
 * change the pieces, or what the sampler and the callbacks see.
 * @param {Reply[]} replies
 * @param {Passes} passes
 * @param {boolean} areLast whether the model can go to other loops once these have finished
 * @returns {Pieces}
 */
async function* sideBySide(replies, passes, areLast) {
  while (replies.length > 0) {
    const unfinished = replies.filter(({ finish }) => !finish);
    if (unfinished.length > 0 && !(await passes.advance(unfinished))) {
      for (const reply of unfinished) reply.abort();
    }
    if (areLast && replies.every(({ finish }) => finish)) passes.close();
    for (const reply of replies) {
      const piece = reply.nextPiece();
      if (piece) yield piece;
    }
    replies = replies.filter(({ finish }) => !finish);
  }
}

/**
 * Leaves a sampler as it would be after drawing the tokens of `resume`.
 * @param {Run} run
 * @param {Sampler} sampler
 */
async function bringUpToDate(run, sampler) {
  const { prompt, resume, isResumed } = run;
  if (isResumed && holdsReply(sampler, prompt, resume)) return;
  sampler.reset();
  sampler.accept(prompt, { prompt: true });
  if (resume.length === 0) return;
  const redrawn = run.isRepeatable && !tokensTellState(sampler) && (await redraw(run, sampler));
  if (redrawn) assign(sampler, redrawn);
  else for (const token of resume) sampler.commit(token);
}

/**
 * Draws the resumed tokens again, which gives back what the sampler learned from their rows and the
 * random streams of their rewinds.
 * @param {Run} run
 * @param {Sampler} start holds the prompt
 * @returns {Promise<Sampler | undefined>} undefined if other tokens were drawn
 */
async function redraw(run, start) {
  const { resume, model } = run;
  if (!model.rewind) return undefined;
  const unwatched = { onStep: undefined, onPass: undefined, onRewind: undefined };
  const speculate = run.speculate && resume;
  const again = { ...run, ...unwatched, resume: [], limit: resume.length, speculate };
  const sampler = start.clone();
  const passes = new Passes(again);
  let count = 0;
  try {
    for await (const piece of sideBySide([new Reply(again, { index: 0, sampler })], passes, true)) {
      if (piece.tokens.some((token) => token !== resume[count++])) return undefined;
    }
  } finally {
    passes.close();
  }
  return count === resume.length ? sampler : undefined;
}
