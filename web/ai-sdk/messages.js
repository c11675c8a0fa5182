// The AI SDK's prompt, as messages for a chat template.
import { SieveError } from '../core/errors.js';

/** @import { LanguageModelV3CallOptions, LanguageModelV3Message, LanguageModelV3ToolResultOutput } from '@ai-sdk/provider' */
/** @import { Message } from '../generate/types.js' */

/** @type {(part: { type: string, text?: string }) => string} */
function textOf({ type, text }) {
  if (type === 'text') return text ?? '';
  throw new SieveError(
    'UNSUPPORTED',
    `the model reads only text, and the prompt has a ${type} part`,
  );
}

/** @param {LanguageModelV3ToolResultOutput} output */
function resultOf(output) {
  if (output.type === 'execution-denied') return output.reason ?? 'The user denied this call.';
  if (output.type === 'content') return output.value.map(textOf).join('');
  return output.type.endsWith('json') ? JSON.stringify(output.value) : output.value;
}

/**
 * @param {LanguageModelV3Message} message
 * @returns {(Message & Record<string, unknown>)[]}
 */
function converted({ role, content }) {
  if (role === 'system') return [{ role, content }];
  if (role === 'user') return [{ role, content: content.map(textOf).join('') }];
  if (role === 'tool') {
    return content
      .filter((part) => part.type === 'tool-result')
      .map(({ toolCallId, toolName, output }) => {
        return { role, content: resultOf(output), tool_call_id: toolCallId, name: toolName };
      });
  }
  const calls = content
    .filter((part) => part.type === 'tool-call')
    .map(({ toolCallId, toolName, input }) => ({
      id: toolCallId,
      name: toolName,
      arguments: input,
    }));
  const thoughts = content.filter((part) => part.type === 'reasoning').map(({ text }) => text);
  const rest = content.filter(({ type }) => type !== 'tool-call' && type !== 'reasoning');
  return [
    {
      role,
      content: rest.map(textOf).join(''),
      ...(thoughts.length > 0 && { reasoning_content: thoughts.join('') }),
      ...(calls.length > 0 && { tool_calls: calls }),
    },
  ];
}

/**
 * A grammar holds the reply to its schema, but only the prompt can say what the fields are for. The
 * SDK leaves that to the model's provider.
 * @param {LanguageModelV3CallOptions} call
 */
export function messagesOf({ prompt, responseFormat }) {
  const messages = prompt.flatMap(converted);
  const asked = messages.findLast(({ role }) => role === 'user');
  if (asked && responseFormat?.type === 'json' && responseFormat.schema) {
    const { schema, name: title = schema.title, description = schema.description } = responseFormat;
    const shown = JSON.stringify({ ...schema, $schema: undefined, title, description });
    asked.content += `\n\nReply with JSON that fits this schema: ${shown}`;
  }
  return messages;
}
