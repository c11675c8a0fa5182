// One reply: when it ends, and which of its tokens are final and can be yielded.
import { SieveError } from '../core/errors.js';
import { assign } from '../core/internal.js';
import { askMask } from '../reply/reply.js';
import { ReplyText } from '../reply/text.js';
import { Constraints } from './constraints/constraints.js';
import { Draft } from './draft.js';
import { both } from '../reply/masks.js';

/** @import { Sampler } from '../core/sampler.js' */
/** @import { Logprobs } from '../core/types.js' */
/** @import { Input, Steering } from './draft.js' */
/** @import { Run } from './loop.js' */
/** @import { Finish, Piece } from './types.js' */

/** How far past the limit a reply is read, at most, to settle the text before it. */
const MOST_TOKENS_PAST_LIMIT = 256;

/**
 * The newest reply takes a sampler over, so that one can start while an aborted one winds down.
 * @type {WeakMap<Sampler, Reply>}
 */
const owners = new WeakMap();

/**
 * Keeps the reply that has a sampler from changing it again.
 * @param {Sampler} sampler
 */
export const takeOver = (sampler) => owners.delete(sampler);

export class Reply {
  /** Set once it needs no more rows. @type {Finish | 'failed' | undefined} */
  finish;
  /** One for each token that was drawn, with the `logprobs` option. @type {Logprobs[]} */
  logprobs;
  draft;
  constraints;

  #run;
  #index;
  #sampler;
  #text;
  /** How many tokens have been yielded, or were before this call. */
  #yielded;
  /** How many tokens can be yielded. */
  #final;
  /** The text before a stop string. @type {ReturnType<ReplyText['take']> | undefined} */
  #rest;

  /**
   * @param {Run} run
   * @param {object} start
   * @param {number} start.index
   * @param {Sampler} start.sampler It holds the prompt and `given`, and later all that was yielded.
   * @param {readonly number[]} [start.given] The reply's first tokens.
   * @param {Logprobs[]} [start.logprobs] Theirs.
   * @param {Steering} [start.steering]
   */
  constructor(run, { index, sampler, given = run.resume, logprobs = [], steering }) {
    this.#run = run;
    this.#index = index;
    this.#sampler = sampler;
    this.#yielded = this.#final = run.yieldsResumed ? 0 : run.resume.length;
    this.logprobs = logprobs;
    const constraints = (this.constraints = new Constraints(run));
    const shown = given.map((token) => constraints.push(token));
    const text = (this.#text = new ReplyText({
      ...run,
      grammar: run.grammars.whole,
      resume: shown.slice(0, this.#yielded),
      skipBytes: run.healed.length,
    }));
    for (const token of shown.slice(this.#yielded)) text.push(token);
    const parts = { index, sampler: sampler.clone(), given, text, constraints, steering };
    this.draft = new Draft(run, parts);
    if (given.length >= run.limit) this.#end('length');
    owners.set(sampler, this);
  }

  #checkOwner() {
    if (owners.get(this.#sampler) === this) return;
    throw new SieveError('BAD_STATE', 'a later generate has taken this sampler; give each a fork');
  }

  /** The tokens that may come next, in a mask that is the caller's to keep. */
  async nextMask() {
    this.#checkOwner();
    const { allowed, prompt } = this.#run;
    const own =
      allowed && (await askMask(this.#run, this.draft.tokens.slice(prompt.length), this.#index));
    return both(own, this.constraints.allowed());
  }

  /** @param {Input} input */
  draw(input) {
    this.#checkOwner();
    const { draft } = this;
    const { endTokens, limit, prompt, model, stop } = this.#run;
    if (!draft.draw(input)) return this.#end('failed');

    if (endTokens.includes(draft.tokens[draft.tokens.length - 1])) {
      return this.#end(draft.length > limit ? 'length' : 'end');
    }
    const stops = this.#text.endsInStop();
    this.#final = this.#yielded + this.#text.finalTokens(stops ? draft.length : draft.settled);
    if (this.#final >= limit) return this.#end('length');
    if (stops) return this.#end('stop');

    // Text that may yet become a stop string or a banned phrase is not settled by a limit: the reply
    // is read on, so that going on from here gives what an uninterrupted run would.
    const mayDoubt = draft.hasBans || stop.length > 0;
    const reach = mayDoubt && model.rewind ? limit + MOST_TOKENS_PAST_LIMIT : limit;
    const room = (model.contextLength ?? Infinity) - prompt.length;
    if (draft.length >= Math.min(reach, room)) this.#end('length');
  }

  /** @param {Finish | 'failed'} finish */
  #end(finish) {
    const { draft } = this;
    this.finish = finish;
    this.#final = draft.settled = Math.min(draft.length, this.#run.limit);
    // A stop string ends the text even if it was completed past the limit.
    this.#rest = finish === 'stop' ? this.#text.takeRest() : undefined;
    draft.cut(this.#final);
  }

  /** Text that is in doubt is dropped, and drawn again by a call that goes on. */
  abort() {
    this.finish = 'abort';
    this.#final = Math.max(this.#final, this.#run.resume.length);
    this.draft.cut(this.#final);
  }

  /**
   * What has become final since the last piece. After the reply's end, its last piece.
   * @returns {Piece | undefined}
   */
  nextPiece() {
    const { draft, finish } = this;
    const { prompt, stats, logprobs } = this.#run;
    const count = this.#final - this.#yielded;
    if (finish === 'failed' || (count === 0 && !finish)) return undefined;

    const tokens = draft.tokens.slice(prompt.length + this.#yielded, prompt.length + this.#final);
    const text = this.#rest ?? (finish ? this.#text.takeRest() : this.#text.take(count));
    const held = draft.from(this.#final);
    const done = draft.positions.splice(0, draft.positions.length - held.length);
    this.#yielded = this.#final;
    if (owners.get(this.#sampler) === this)
      assign(this.#sampler, held[0]?.onArrival ?? draft.sampler);

    /** @type {Piece} */
    const piece = {
      index: this.#index,
      ...this.constraints.withoutTags(text),
      tokens,
      stats: { ...stats },
    };
    if (logprobs !== undefined) {
      piece.logprobs = this.logprobs.splice(0).concat(done.flatMap((at) => at.logprobs ?? []));
    }
    return finish ? { ...piece, ...this.constraints.outcome(), finish } : piece;
  }
}
