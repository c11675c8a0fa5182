// Runs a job, and yields its replies' pieces.
import { assign } from '../core/internal.js';
import { distinctPieces } from './distinct/search.js';
import { grammarsOf } from './constraints/grammars.js';
import { jobOf } from './job.js';
import { Passes } from './passes.js';
import { Reply, takeOver } from './reply.js';
import { holdsReply, samplersFor, tokensTellState } from './samplers.js';

/** @import { Sampler } from '../core/sampler.js' */
/** @import { Job } from './job.js' */
/** @import { Model } from './models/types.js' */
/** @import { GenerateOptions, Piece } from './types.js' */

/** @typedef {Job & { grammars: import('./constraints/grammars.js').Grammars }} Run A job that is ready to start. */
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
  yield* run.tries === 'distinct' ? distinctPieces(run, samplers[0]) : sideBySide(run, samplers);
}

/**
 * Each reply draws one token at a time however many rows a pass gave, so neither guesses nor a batch
 * change the pieces, or what the sampler and the callbacks see.
 * @param {Run} run
 * @param {Sampler[]} samplers one for each reply
 * @returns {Pieces}
 */
async function* sideBySide(run, samplers) {
  const passes = new Passes(run);
  /** @type {Reply[]} */
  let replies = [];
  let begun = 0;
  const unfinished = () => replies.filter(({ finish }) => !finish);
  try {
    while (replies.length > 0 || begun < samplers.length) {
      // Replies that begin together share their rows for as long as their tokens agree.
      const { width } = passes;
      const room = replies.length <= width / 2 ? width - replies.length : 0;
      for (const sampler of samplers.slice(begun, begun + room)) {
        replies.push(new Reply(run, { index: begun++, sampler }));
      }
      if (!(await passes.advance(unfinished()))) for (const reply of unfinished()) reply.abort();
      // The caller may never ask for more after the last piece.
      if (begun === samplers.length && unfinished().length === 0) passes.close();
      for (const reply of replies) {
        const piece = reply.nextPiece();
        if (piece) yield piece;
      }
      replies = unfinished();
    }
  } finally {
    passes.close();
  }
}

/**
 * Leaves a sampler as it would be after drawing the tokens of `resume`.
 * @param {Run} run
 * @param {Sampler} sampler
 */
async function bringUpToDate(run, sampler) {
  const { prompt, resume, isResumed } = run;
  takeOver(sampler);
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
  let count = 0;
  for await (const { tokens } of sideBySide(again, [sampler])) {
    if (tokens.some((token) => token !== resume[count++])) return undefined;
  }
  return count === resume.length ? sampler : undefined;
}
