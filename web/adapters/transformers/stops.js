// Keeps stop strings and stop tokens out of what the runtime shows. Its output is tokens, and a stop
// string may begin inside one.
import { spell } from '../../reply/spell.js';
import { overlay } from './overlay.js';

/** @import { Prepared } from '../../reply/prepare.js' */
/** @import { Reply } from '../../reply/reply.js' */

/** @type {WeakMap<object, number[][]>} For an output tensor, what to decode in its place. */
const shownRows = new WeakMap();

/**
 * Tokens that spell a reply up to its stop.
 * @param {Reply} reply
 * @param {Prepared} request
 */
function shownTokens({ tokens, text }, { vocabulary, stopTokens }) {
  const stop = text?.findStop();
  if (!stop || !vocabulary) return tokens.filter((token) => !stopTokens.includes(token));
  return [...tokens.slice(0, stop.count), ...spell(vocabulary, stop.bytes)];
}

/**
 * @param {any} output of the runtime's `generate`
 * @param {{ replies: Reply[], promptWidth: number }} run
 * @param {Prepared} request
 */
export function noteStops(output, { replies, promptWidth }, request) {
  const sequences = output.sequences ?? output;
  const rows = sequences.tolist();
  const shown = replies.map((reply, i) => [
    ...rows[i].slice(0, promptWidth).map(Number),
    ...shownTokens(reply, request),
  ]);
  shownRows.set(sequences, shown);
}

/**
 * A pipeline's tokenizer, which ends each reply's text before its stop.
 * @param {any} tokenizer
 */
export const cuttingAtStops = (tokenizer) =>
  overlay(tokenizer, {
    batch_decode: (/** @type {object} */ batch, /** @type {object} */ options) =>
      tokenizer.batch_decode(shownRows.get(batch) ?? batch, options),
  });

/**
 * A streamer that is given a reply's tokens only once they cannot be part of a stop.
 * @param {{ put(tokens: bigint[][]): void, end(): void }} streamer
 * @param {() => Reply[]} repliesOf
 * @param {Prepared} request
 */
export function holdingBackStops(streamer, repliesOf, request) {
  let sent = 0;
  /** @param {number[]} tokens */
  const send = (tokens) => tokens.forEach((token) => streamer.put([[BigInt(token)]]));
  return {
    put(/** @type {bigint[][]} */ rows) {
      const [reply, other] = repliesOf();
      // The prompt, and a batch, whose rows must keep in step.
      if (!reply?.text || other) return streamer.put(rows);
      const count = reply.isEnded ? 0 : reply.text.finalTokens(reply.tokens.length);
      reply.text.take(count);
      send(reply.tokens.slice(sent, (sent += count)));
    },
    end() {
      const [reply, other] = repliesOf();
      if (reply?.text && !other) send(shownTokens(reply, request).slice(sent));
      streamer.end();
    },
  };
}
