// A whole reply, or the best of several.
import { untilAborted } from '../reply/abort.js';
import { jobOf } from './job.js';
import { piecesOf } from './loop.js';

/** @import { Job } from './job.js' */
/** @import { Model } from './models/types.js' */
/** @import { CompleteOptions, Completed, Completion, Piece } from './types.js' */
/** @import { ValueOf } from './value-types.js' */

/**
 * @param {Piece[]} pieces all of one reply
 * @param {Job} job
 * @returns {Completion<any>}
 */
function completionOf(pieces, job) {
  const { finish = 'abort', stats, toolCalls = [], wasLimited = false } = pieces[pieces.length - 1];
  const answer = pieces.map((piece) => piece.answer).join('');
  // Templates put line breaks around their calls.
  const text = toolCalls.length > 0 ? answer.trimEnd() : answer;
  const hasValue = job.grammar?.schema !== undefined && finish === 'end' && toolCalls.length === 0;
  return {
    text,
    reasoning: pieces.map(({ reasoning }) => reasoning).join(''),
    value: hasValue ? JSON.parse(text) : undefined,
    toolCalls,
    tokens: pieces.flatMap(({ tokens }) => tokens),
    ...(job.logprobs !== undefined && {
      logprobs: pieces.flatMap(({ logprobs = [] }) => logprobs),
    }),
    finish,
    wasLimited,
    stats,
  };
}

/**
 * Each reply as it finishes, with its index.
 * @param {Job} job
 * @returns {AsyncGenerator<[number, Completion<any>], void, undefined>}
 */
async function* completionsOf(job) {
  /** @type {Piece[][]} */
  const byIndex = [];
  for await (const piece of piecesOf(job)) {
    (byIndex[piece.index] ??= []).push(piece);
    if (piece.finish) yield [piece.index, completionOf(byIndex[piece.index], job)];
  }
}

/** @param {Job} job */
async function allReplies(job) {
  /** @type {Completion<any>[]} */
  const replies = [];
  let stats;
  for await (const [index, reply] of completionsOf(job)) ({ stats } = replies[index] = reply);
  return { ...replies[0], stats, replies };
}

/** @param {Completion<any>} reply */
const logprobOf = ({ logprobs = [] }) =>
  logprobs.reduce((sum, { model }) => sum + model.logprob, 0);

/**
 * The first reply that passes the check, or else the likeliest.
 * @param {Job} job
 * @param {(reply: Completion<any>) => unknown} check
 */
async function bestReply(job, check) {
  /** @type {Completion<any>[]} */
  const replies = [];
  for await (const [, reply] of completionsOf({ ...job, logprobs: job.logprobs ?? 0 })) {
    replies.push(reply);
    const passed = reply.finish !== 'abort' && (await untilAborted(check(reply), job.signal));
    if (passed) return { ...reply, replies, passed: true };
  }
  const finished = replies.filter(({ finish }) => finish !== 'abort');
  const [likeliest = replies[0]] = finished.sort((a, b) => logprobOf(b) - logprobOf(a));
  const finish = job.signal?.aborted ? 'abort' : likeliest.finish;
  return { ...likeliest, finish, stats: replies[replies.length - 1].stats, replies, passed: false };
}

/**
 * A model's whole reply.
 * @template {object | boolean | undefined} [const Schema=undefined]
 * @param {Model} model
 * @param {CompleteOptions<Schema>} options
 * @returns {Promise<Completed<ValueOf<Schema>>>}
 */
export async function complete(model, options) {
  const job = jobOf(model, options, 'complete');
  return /** @type {any} */ (job.check ? bestReply(job, job.check) : allReplies(job));
}
