// Replies to one prompt, drawn side by side.
import { selectRows } from '../model/decoder.js';

/** @import { Sampler } from 'logit-sieve' */
/** @import { Batch, Model } from '../model/index.js' */

/** @typedef {{ text: string, finished: boolean }} Reply `finished` is false at the token limit */

/**
 * Draws a reply with each sampler. Replies share a row of the model for as long as they agree.
 * @param {Model} model
 * @param {Batch} prompt
 * @param {Sampler[]} samplers
 * @param {{ maxTokens: number, stops: string[] }} limits
 */
export async function drawReplies(model, prompt, samplers, { maxTokens, stops }) {
  /** @type {Reply[]} */
  const replies = [];
  let batch = prompt;
  let rows = [{ tokens: /** @type {number[]} */ ([]), members: [...samplers.keys()], parent: 0 }];

  /** @type {(tokens: number[]) => Reply | undefined} */
  function replyIfOver(tokens) {
    const stopped = model.stopIds.includes(tokens[tokens.length - 1]);
    const full = tokens.length >= maxTokens;
    if (!stopped && !full && stops.length === 0) return undefined;
    const written = stopped ? tokens.slice(0, -1) : tokens;
    const text = written.length
      ? model.tokenizer.decode(written, { clean_up_tokenization_spaces: false })
      : '';
    const ends = stops.map((stop) => text.indexOf(stop)).filter((index) => index >= 0);
    if (ends.length) return { text: text.slice(0, Math.min(...ends)), finished: true };
    return stopped || full ? { text, finished: stopped } : undefined;
  }

  for (;;) {
    const { logits } = batch;
    rows = rows.flatMap(({ tokens: before, members: all }, parent) => {
      /** @type {Map<number, number[]>} */
      const byToken = new Map();
      for (const member of all) {
        const token = samplers[member].sample(logits[parent]);
        byToken.set(token, [...(byToken.get(token) ?? []), member]);
      }
      return [...byToken].flatMap(([token, members]) => {
        const tokens = [...before, token];
        const reply = replyIfOver(tokens);
        if (!reply) return [{ tokens, members, parent }];
        for (const member of members) replies[member] = reply;
        return [];
      });
    });
    if (rows.length === 0) return replies;
    const parents = rows.map(({ parent }) => parent);
    const unchanged = parents.length === logits.length && parents.every((row, i) => row === i);
    batch = await model.step(
      unchanged ? batch : selectRows(batch, parents),
      rows.map(({ tokens }) => tokens[tokens.length - 1]),
    );
  }
}
