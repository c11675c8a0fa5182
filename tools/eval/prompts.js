// Turns problems into tokens, and has the model read what all prompts share only once.
/** @import { Batch, Model } from '../model/index.js' */
/** @import { Problem } from './problems.js' */

export const PLACEHOLDER = '{prompt}';

/** Every token read at once costs a row of logits. */
const PIECE = 256;

/**
 * @typedef {object} Framing
 * @property {string} [template] text around each prompt, which goes where PLACEHOLDER stands
 * @property {boolean} [raw] whether to leave out the model's chat template
 * @property {string[]} stops texts that end an answer, as the model's stop tokens do
 */

/** @type {(a: number[], b: number[]) => number} */
export function sharedLength(a, b) {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/**
 * @param {Model} model
 * @param {Problem} problem
 * @param {Framing} framing
 * @returns {{ promptIds: number[], endedAnswers: number[][] }} the answer's tokens with each of
 *   `stops` after it, or alone if there are none
 */
export function tokenize(model, { prompt, answer }, { template = PLACEHOLDER, raw, stops }) {
  const message = template.split(PLACEHOLDER).join(prompt);
  const encode = (/** @type {string} */ reply) =>
    raw ? model.tokenizer.encode(message + reply) : model.chatIds(message, reply);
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

/**
 * @param {Model} model
 * @param {number[][]} prompts
 * @returns a function that reads one of the prompts and any tokens after it. Its `rows` are the
 *   logits after the prompt and after each of those tokens.
 */
export function promptReader(model, prompts) {
  // Each prompt keeps a token of its own, whose logits are the first that are wanted.
  const shared = prompts.reduce(
    (length, ids) => Math.min(length, ids.length - 1, sharedLength(ids, prompts[0])),
    Infinity,
  );
  /** @type {Promise<Batch> | undefined} */
  let opening;

  return async (/** @type {number[]} */ promptIds, /** @type {number[]} */ more = []) => {
    const from = shared || promptIds.length;
    let batch = await (shared
      ? (opening ??= model.start(promptIds.slice(0, shared)))
      : model.start(promptIds));
    let rows = batch.logits;
    const ids = [...promptIds, ...more];
    for (let at = from; at < ids.length; at += PIECE) {
      const read = await model.extend(batch, ids.slice(at, at + PIECE));
      rows = [...rows, ...read.positions].slice(-1 - more.length);
      batch = read;
    }
    return { batch, rows };
  };
}
