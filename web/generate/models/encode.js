// Turns a text or a chat into tokens, with a tokenizer of Transformers.js.
import { mustBe } from '../../core/checks.js';
import { SieveError } from '../../core/errors.js';

/** @import { EncodeOptions, Message } from './types.js' */

/** Stands after a begun reply while the template runs, to show where the prompt must be cut. */
const CUT_HERE = '\u{10FFFD}cut here\u{10FFFD}';

/**
 * A tokenizer with several templates has one for tools, or a default.
 * @param {any} tokenizer
 * @returns {string | undefined}
 */
export function chatTemplateOf({ chat_template: template }) {
  return typeof template === 'string' ? template : (template?.tool_use ?? template?.default);
}

/** @param {Message | undefined} message */
const isBegunReply = (message) => message?.role === 'assistant' && !message.tool_calls?.length;

/**
 * @param {Message} message
 * @returns {Message}
 */
function withCutMark(message) {
  const { content } = message;
  if (!Array.isArray(content)) return { ...message, content: `${content ?? ''}${CUT_HERE}` };
  const last = content.at(-1);
  if (typeof last?.text !== 'string') throw mustBe("a begun reply's last part", 'a text', last);
  return { ...message, content: content.with(-1, { ...last, text: last.text + CUT_HERE }) };
}

/**
 * @param {any} tokenizer
 * @param {readonly Message[]} messages
 * @param {EncodeOptions} options
 * @returns {string}
 */
function chatText(tokenizer, messages, { template, tools }) {
  if (!tokenizer.chat_template && !template?.chat_template) {
    throw new SieveError(
      'UNSUPPORTED',
      'the tokenizer has no chat template; give the prompt as a text',
    );
  }
  const last = messages[messages.length - 1];
  const isBegun = isBegunReply(last);
  const text = tokenizer.apply_chat_template(
    isBegun ? messages.with(-1, withCutMark(last)) : messages,
    {
      add_generation_prompt: !isBegun,
      ...(tools && { tools }),
      ...template,
      tokenize: false,
    },
  );
  if (!isBegun) return text;
  const cut = text.lastIndexOf(CUT_HERE);
  if (cut >= 0) return text.slice(0, cut);
  throw new SieveError('UNSUPPORTED', 'the chat template leaves out the reply that was begun');
}

/**
 * The `encode` of a model.
 * @param {any} tokenizer
 * @returns {(prompt: string | readonly Message[], options?: EncodeOptions) => number[]}
 */
export const encoderOf =
  (tokenizer) =>
  (prompt, options = {}) => {
    if (typeof prompt !== 'string') {
      return tokenizer.encode(chatText(tokenizer, prompt, options), { add_special_tokens: false });
    }
    // A text that came from a chat template has its BOS token already.
    const hasBos = Boolean(tokenizer.bos_token) && prompt.startsWith(tokenizer.bos_token);
    return tokenizer.encode(prompt, { add_special_tokens: options.specialTokens ?? !hasBos });
  };
