// Keeps a stop string out of what the runtime shows. Its output is tokens, and a stop string may
// begin inside one.
import { spell } from '../../reply/spell.js';
import { overlay } from './overlay.js';

/** @import { Vocabulary } from '../../core/types.js' */
/** @import { Reply } from '../../reply/reply.js' */

/** @type {WeakMap<object, string[]>} For an output tensor, each row's text from its stop string on. */
const surplus = new WeakMap();

/**
 * @param {any} output of the runtime's `generate`
 * @param {Reply[]} replies
 */
export function noteStops(output, replies) {
  const texts = replies.map(({ text }) => (text?.endsInStop() ? text.untaken : ''));
  surplus.set(output.sequences ?? output, texts);
}

/**
 * A pipeline's tokenizer, which ends each reply's text before its stop string.
 * @param {any} tokenizer
 */
export const cuttingAtStops = (tokenizer) =>
  overlay(tokenizer, {
    batch_decode(/** @type {object} */ batch, /** @type {object} */ options) {
      /** @type {string[]} */
      const texts = tokenizer.batch_decode(batch, options);
      return texts.map((text, row) => {
        const tail = surplus.get(batch)?.[row];
        if (!tail) return text;
        // The tokenizer may have cleaned up the spaces.
        const at = text.lastIndexOf(text.endsWith(tail) ? tail : tail.trim());
        return at < 0 ? text : text.slice(0, at);
      });
    },
  });

/**
 * A streamer that is given a reply's tokens only once they cannot be part of a stop string.
 * @param {{ put(tokens: bigint[][]): void, end(): void }} streamer
 * @param {() => Reply[]} repliesOf
 * @param {Vocabulary} vocabulary
 */
export function holdingBackStops(streamer, repliesOf, vocabulary) {
  let sent = 0;
  /** @param {number[]} tokens */
  const send = (tokens) => tokens.forEach((token) => streamer.put([[BigInt(token)]]));
  return {
    put(/** @type {bigint[][]} */ rows) {
      const [reply, other] = repliesOf();
      // The prompt, and a batch, whose rows must keep in step.
      if (!reply?.text || other) return streamer.put(rows);
      const count = reply.text.finalTokens(reply.tokens.length);
      reply.text.take(count);
      send(reply.tokens.slice(sent, (sent += count)));
    },
    end() {
      const [reply, other] = repliesOf();
      if (reply.text && !other) {
        const { text, tokens } = reply;
        send(text.endsInStop() ? spell(vocabulary, text.bytesBeforeStop) : tokens.slice(sent));
      }
      streamer.end();
    },
  };
}
