// Turns a prompt into tokens.
import { checkObject, checkTokens, mustBe } from '../core/checks.js';
import { SieveError } from '../core/errors.js';
import { countToHeal } from './constraints/healing.js';
import { bytesOf } from './splits.js';

/** @import { Vocabulary } from '../core/types.js' */
/** @import { Message, Model } from './models/types.js' */
/** @import { Tools } from './constraints/tools.js' */

/** @param {string} message */
const invalid = (message) => new SieveError('INVALID_OPTION', message);

/** @type {(prompt: any) => prompt is Message[]} */
export const isChat = (prompt) => Array.isArray(prompt) && typeof prompt[0]?.role === 'string';

/**
 * @param {Model} model
 * @param {{ prompt?: unknown, template?: Record<string, unknown> }} options
 * @param {Tools} [tools]
 */
function encoded(model, { prompt, template }, tools) {
  if (template !== undefined) checkObject('template', template);
  if (template && !isChat(prompt)) throw invalid('template needs messages as the prompt');
  if (prompt === undefined) throw mustBe('prompt', 'a text, messages or token ids', prompt);
  if (typeof prompt !== 'string' && !isChat(prompt)) return prompt;
  if (!model.encode) throw invalid('prompt must be token ids, since the model has no encode');
  if (typeof prompt === 'string') return model.encode(prompt);
  return model.encode(tools?.messages ?? prompt, { template, tools: tools?.forTemplate });
}

/**
 * @param {Model} model
 * @param {{ prompt?: unknown, template?: Record<string, unknown> }} options
 * @param {{ vocabulary: Vocabulary, tokenLimit: number, heal: boolean, tools?: Tools,
 *   resume?: number[] }} job
 */
export function promptOf(model, options, { vocabulary, tokenLimit, heal, tools, resume = [] }) {
  const prompt = checkTokens('prompt', encoded(model, options, tools), tokenLimit, 'BAD_TOKEN');
  const { contextLength = Infinity } = model;
  if (prompt.length === 0) throw invalid('prompt must have at least one token');
  if (prompt.length >= contextLength) {
    throw invalid(
      `the prompt has ${prompt.length} tokens, and ${contextLength} fit with the reply`,
    );
  }

  const last = isChat(options.prompt) ? options.prompt.at(-1) : undefined;
  const isBegun = last?.role === 'assistant' && Boolean(last.content) && !last.tool_calls?.length;
  const endsInText = isBegun || typeof options.prompt === 'string';
  const count = heal && endsInText ? countToHeal(vocabulary, prompt, resume) : 0;
  /** The text of the tokens that healing has taken back. */
  const healed = bytesOf(vocabulary, prompt.splice(prompt.length - count));
  return { prompt, healed, startsTurn: last !== undefined && !isBegun };
}
