// Turns problems into tokens.
import { sharedLength } from '../../web/generate/reading/text.js';

/** @import { Model } from '../model/index.js' */
/** @import { Problem } from './problems.js' */

export const PLACEHOLDER = '{prompt}';

/**
 * @typedef {object} Framing
 * @property {string} [template] text around each prompt, which goes where PLACEHOLDER stands
 * @property {boolean} [raw] whether to leave out the model's chat template
 * @property {Record<string, unknown>} [chatArgs] further arguments of the chat template
 * @property {string[]} stops texts that end an answer, as the model's stop tokens do
 */

/**
 * @param {Model} model
 * @param {Problem} problem
 * @param {Framing} framing
 * @returns {{ promptIds: number[], endedAnswers: number[][] }} the answer's tokens with each of
 *   `stops` after it, or alone if there are none
 */
export function tokenize(model, { prompt, answer }, framing) {
  const { template = PLACEHOLDER, raw, chatArgs, stops } = framing;
  const message = template.split(PLACEHOLDER).join(prompt);
  const encode = (/** @type {string} */ reply) =>
    raw ? model.tokenizer.encode(message + reply) : model.chatIds(message, reply, chatArgs);
  const promptIds = encode('');
  const endedAnswers = (stops.length ? stops : ['']).map((stop) => {
    // An answer is split as it is in running text, unless it would merge with the prompt's end.
    const together = encode(answer + stop);
    return sharedLength(promptIds, together) === promptIds.length
      ? together.slice(promptIds.length)
      : model.tokenizer.encode(answer + stop, { add_special_tokens: false });
  });
  return { promptIds, endedAnswers };
}
