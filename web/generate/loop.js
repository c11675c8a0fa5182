import { SieveError } from '../core/errors.js';
import { Draws } from './draws.js';
import { Passes } from './passes.js';
import { ReplyText } from './reply-text.js';
import { checkMask, settingsOf } from './settings.js';

/** @import { Sampler } from '../core/sampler.js' */
/** @import { Settings } from './settings.js' */
/** @import { Finish, GenerateOptions, Model, Piece, Stats } from './types.js' */

/**
 * The newest loop takes a sampler over, so that one can start while an aborted one winds down.
 * @type {WeakMap<Sampler, Draws>}
 */
const owners = new WeakMap();

/**
 * Streams a model's reply. Bad options throw at once; nothing else happens before the first piece
 * is asked for.
 * @param {Model} model
 * @param {GenerateOptions} options
 * @returns {AsyncGenerator<Piece, void, undefined>}
 */
export function generate(model, options) {
  return pieces(model, settingsOf(model, options));
}

/**
 * Tokens are drawn one at a time however many rows a pass gave, so guessing changes neither the
 * pieces nor what the sampler and the callbacks see.
 * @param {Model} model
 * @param {Settings} settings
 * @returns {AsyncGenerator<Piece, void, undefined>}
 */
async function* pieces(model, settings) {
  const { sampler, prompt, resume, signal, allowed, maxLength, endTokens } = settings;
  if (!resume) {
    sampler.reset();
    sampler.accept(prompt, { prompt: true });
  }
  /** @type {Stats} */
  const stats = { passes: 0, positions: 0, reused: 0, guessed: 0, kept: 0, rewinds: 0 };
  const text = new ReplyText(settings);
  const draws = new Draws(model, settings, text, stats);
  const passes = new Passes(model, settings, stats);
  owners.set(sampler, draws);

  /** Asked after every wait, in which anything may have happened. */
  function isAborted() {
    if (signal?.aborted) return true;
    if (owners.get(sampler) === draws) return false;
    throw new SieveError('BAD_STATE', 'a later generate has taken this sampler; give each a fork');
  }

  /** @returns {Promise<Finish | undefined>} */
  async function step() {
    const { tokens } = draws;
    if (isAborted()) return 'abort';
    if (tokens.length >= maxLength) return 'length';
    const mask =
      typeof allowed === 'function' ? await allowed(tokens.slice(prompt.length)) : allowed;
    if (mask !== undefined) checkMask(mask);
    const next = await passes.next(tokens);
    if (isAborted() || !next) return 'abort';

    const token = draws.draw(next.row, mask, next.guess);
    passes.observe(tokens);
    if (endTokens.includes(token)) return 'end';
    if (text.endsInStop()) return 'stop';
    if (tokens.length >= maxLength) return 'length';
  }

  /** @type {Finish | undefined} */
  let finish;
  /** @type {Piece} */
  let last;
  try {
    while (!(finish = await step())) {
      const count = text.finalTokens(draws.settled);
      if (count > 0) yield { text: text.take(count), ...draws.take(count), stats: { ...stats } };
    }
    last = { text: text.takeRest(), ...draws.take(Infinity), stats, finish };
  } finally {
    passes.close();
    if (owners.get(sampler) === draws) {
      owners.delete(sampler);
      draws.forgetUntaken();
    }
  }
  yield last;
}
