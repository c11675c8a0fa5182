// Requests to a WebLLM engine, and the replies that the float64 reference expects.
import { recordedVocabulary } from '../../recorded/index.js';
import { Reference } from '../reference/index.js';
import { textOf } from './byte-level.js';
import { rowAt } from './webllm.js';

const VOCABULARY = recordedVocabulary();

export const LENGTH = 8;
export const MESSAGES = [{ role: 'user', content: 'Tell me a story.' }];

/** The penalty makes each draw depend on the history. */
export const CHAIN = [
  { type: 'topK', k: 12 },
  { type: 'penalties', presence: 3 },
  { type: 'temperature', value: 1.3 },
];

/** The likeliest token of each of the model's rows. */
export const PROMPT = Array.from({ length: 4 }, (_, position) =>
  rowAt(position).reduce((best, logit, id, row) => (logit > row[best] ? id : best), 0),
);

/** The text of each choice. */
export async function ask(engine, request) {
  const { choices } = await engine.chat.completions.create({
    messages: MESSAGES,
    max_tokens: LENGTH,
    ...request,
  });
  return choices.map(({ message }) => message.content);
}

/** The tokens of `n` choices, which share a prompt and a random stream. */
export function expectedTokens({ chain = CHAIN, seed, prompt = [], n = 1 }) {
  const reference = new Reference({ chain, seed });
  return Array.from({ length: n }, () => {
    reference.reset();
    reference.accept(prompt, { prompt: true });
    return Array.from({ length: LENGTH }, (_, position) => reference.sample(rowAt(position)));
  });
}

export const expectedTexts = (options) => expectedTokens(options).map(textOf);

/** The one-byte tokens that spell a text. */
export const bytewise = (text) =>
  Array.from(Buffer.from(text), (byte) =>
    VOCABULARY.findIndex((bytes) => bytes.length === 1 && bytes[0] === byte),
  );
