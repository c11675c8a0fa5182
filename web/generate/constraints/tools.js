// Reads a request's tools, and finds out how the model's chat template writes a call.
import { checkChoice, mustBe } from '../../core/checks.js';
import { SieveError } from '../../core/errors.js';
import { toJsonSchema } from '../../grammar/schema/standard.js';
import { isChat } from '../prompt.js';
import { bytesOf, textOf } from '../splits.js';

/** @import { Vocabulary } from '../../core/types.js' */
/** @import { Message, Model } from '../models/types.js' */

/**
 * @typedef {{ name: string, description?: string, parameters: any }} Tool
 *
 * @typedef {{ start: number, end: number }} CallTags
 *
 * @typedef {object} Format What a chat template does with tools.
 * @property {boolean} showsTools
 * @property {boolean} showsCalls those of earlier turns
 * @property {CallTags} [tags] if the model writes a call as JSON between them
 * @property {(json: string) => string} [wrap] puts their text around a call
 *
 * @typedef {object} Tools
 * @property {Tool[]} callable
 * @property {boolean} isDemanded whether the reply must be a call
 * @property {boolean} mayCallSeveral
 * @property {CallTags} [tags] without them, a call is bare JSON and all of the answer
 * @property {Message[]} [messages] in place of the prompt's
 * @property {object[]} [forTemplate]
 */

const NO_PARAMETERS = { type: 'object', properties: {} };
const PROBE = { name: 'probe_tool', description: 'Probes.', parameters: NO_PARAMETERS };

/** @type {(tool: Tool) => object} */
const inOpenAiForm = (tool) => ({ type: 'function', function: tool });

/**
 * @param {unknown} tools
 * @returns {Tool[]}
 */
function listOf(tools) {
  if (!Array.isArray(tools)) throw mustBe('tools', 'an array', tools);
  const names = new Set();
  return tools.map((tool, i) => {
    const { name, description, ...rest } = tool?.function ?? tool ?? {};
    // As OpenAI, MCP and Anthropic name it.
    const parameters = rest.parameters ?? rest.inputSchema ?? rest.input_schema;
    checkChoice(`tools[${i}].type`, tool?.type ?? 'function', ['function']);
    if (typeof name !== 'string' || !name || names.has(name)) {
      throw mustBe(`the name of tools[${i}]`, 'a string that no other tool has', name);
    }
    names.add(name);
    const schema = toJsonSchema(parameters ?? NO_PARAMETERS);
    return { name, ...(description && { description }), parameters: schema };
  });
}

/**
 * Has the template write a call, and sees what comes out.
 * @param {Model} model
 * @param {Vocabulary} vocabulary
 * @param {Record<string, unknown> | undefined} template
 * @returns {Format}
 */
function formatOf(model, vocabulary, template) {
  const id = 'probe0000';
  const call = { id, type: 'function', function: { name: 'probe_call', arguments: {} } };
  const chat = [
    { role: 'user', content: 'Hi' },
    { role: 'assistant', content: '', tool_calls: [call] },
    { role: 'tool', content: 'Done', tool_call_id: id },
  ];
  const decode = (/** @type {number[]} */ tokens) => textOf(bytesOf(vocabulary, tokens));
  /** @type {(messages: Message[]) => number[]} */
  function render(messages) {
    try {
      const options = { template, tools: [inOpenAiForm(PROBE)] };
      return Array.from(model.encode?.(messages, options) ?? [], Number);
    } catch {
      return []; // Templates throw at roles that they do not know.
    }
  }

  const showsTools = decode(render(chat.slice(0, 1))).includes(PROBE.description);
  const tokens = render(chat);
  const format = { showsTools, showsCalls: decode(tokens).includes(call.function.name) };
  const tags = vocabulary.toolCallTags;
  if (!tags) return format;
  const [start, end] = [tags.start, tags.end].map((tag) => decode([tag]));
  const inside = decode(
    tokens.slice(tokens.lastIndexOf(tags.start) + 1, tokens.lastIndexOf(tags.end)),
  );
  // A model that has this tag has learned JSON in it, unless its template shows something else.
  const isJson = tokens.includes(tags.start)
    ? /^\s*\{\s*"(name|arguments)":/.test(inside)
    : start === '<tool_call>' && !format.showsCalls;
  return isJson ? { ...format, tags, wrap: (json) => `${start}\n${json}\n${end}` } : format;
}

/**
 * A call of the chat so far, as OpenAI or `complete` gave it. Templates want its arguments parsed.
 * @param {any} call
 */
function parsedCall(call) {
  const { name, arguments: given } = call.function ?? call;
  const parsed = typeof given === 'string' ? JSON.parse(given || '{}') : given;
  return { id: call.id, type: 'function', function: { name, arguments: parsed } };
}

/**
 * Calls and results that the template would leave out become plain text.
 * @param {Message} message
 * @param {Format} format
 * @returns {Message}
 */
function forTemplate(message, { showsTools, showsCalls, wrap = String }) {
  const content = message.content ?? '';
  if (message.role === 'tool' && !showsTools && !showsCalls) {
    return { role: 'user', content: `The tool returned: ${content}` };
  }
  if (!message.tool_calls?.length) return message;
  const calls = message.tool_calls.map(parsedCall);
  if (showsCalls) return { ...message, content, tool_calls: calls };
  const lines = [content, ...calls.map((call) => wrap(JSON.stringify(call.function)))];
  return { role: message.role, content: lines.filter(Boolean).join('\n') };
}

/**
 * For a template that has no place for tools.
 * @param {Message[]} messages
 * @param {Tool[]} tools
 * @param {Format} format
 * @returns {Message[]}
 */
function withToolsDescribed(messages, tools, { wrap = String }) {
  const description = [
    `To call one of these tools, reply with ${wrap('{"name": ..., "arguments": {...}}')}`,
    ...tools.map((tool) => JSON.stringify(tool)),
  ].join('\n');
  // Not every template takes a system message, but all take the user's.
  const at = messages.findLastIndex(({ role }) => role === 'user');
  const { content } = messages[at] ?? {};
  if (typeof content !== 'string') return [{ role: 'system', content: description }, ...messages];
  return messages.with(at, { role: 'user', content: `${description}\n\n${content}` });
}

/**
 * @param {Model} model
 * @param {Vocabulary} vocabulary
 * @param {Record<string, any>} options
 * @returns {Tools | undefined} undefined if neither the request nor its chat has to do with tools
 */
export function toolsOf(model, vocabulary, options) {
  const { prompt, template, parallel_tool_calls: parallel = true } = options;
  const all = listOf(options.tools ?? []);
  const choice = options.tool_choice ?? options.toolChoice ?? 'auto';
  const isNamed = typeof choice === 'object';
  if (!isNamed) checkChoice('tool_choice', choice, ['auto', 'none', 'required']);
  const isDemanded = isNamed || choice === 'required';
  const named = choice.function?.name ?? choice.name;
  const callable = choice === 'none' ? [] : all.filter(({ name }) => !isNamed || name === named);
  if (isDemanded && callable.length === 0) {
    throw new SieveError(
      'INVALID_OPTION',
      `tool_choice demands ${named ?? 'a tool'}, which tools lacks`,
    );
  }
  const hasCalls = isChat(prompt) && prompt.some((one) => one.role === 'tool' || one.tool_calls);
  if (all.length === 0 && !hasCalls) return undefined;

  const format = formatOf(model, vocabulary, template);
  const { showsTools, tags } = format;
  if (callable.length > 0 && !isDemanded && !tags) {
    const fault = showsTools
      ? 'writes calls in a format other than JSON in tag tokens'
      : 'has no tools';
    const message = `tool_choice 'auto': the chat template ${fault}; use 'required', or name a tool`;
    throw new SieveError('UNSUPPORTED', message);
  }
  const mayCallSeveral = checkChoice('parallel_tool_calls', parallel, [true, false]) && !isNamed;
  const tools = { callable, isDemanded, mayCallSeveral, tags };
  if (!isChat(prompt)) return tools;
  const messages = prompt.map((message) => forTemplate(message, format));
  if (callable.length === 0) return { ...tools, messages };
  return showsTools
    ? { ...tools, messages, forTemplate: all.map(inOpenAiForm) }
    : { ...tools, messages: withToolsDescribed(messages, callable, format) };
}
