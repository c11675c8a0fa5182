// Made-up models with all that a real one brings: a vocabulary, a tokenizer, a template and batches.
import { createVocabulary } from 'logit-sieve/text';
import { END } from './toys.js';

const ROLES = { system: '<system>', user: '<user>', assistant: '<bot>', tool: '<tool>' };
export const ASCII = ['\n', ...Array.from({ length: 95 }, (_, i) => String.fromCharCode(32 + i))];
export const ask = (content = '') => [{ role: 'user', content }];

/** Writes a chat with no place for tools. A last message by the assistant is left open. */
export const plainTemplate = (messages) =>
  messages.map(({ role, content }) => ROLES[role] + content).join('') +
  (messages.at(-1).role === 'assistant' ? '' : '<bot>');

/**
 * A model that chooses by what it has said: `odds(text, tokens)` maps pieces to probabilities, where
 * the key `others` stands for each other piece. With none it ends. Its turn begins after the last
 * `<bot>`, or else after the first token. `passes` has the number of texts in each.
 */
export function speaker(pieces, odds, options = {}) {
  const { batches = true, template = plainTemplate, ...members } = options;
  const all = [...new Set([END, ...Object.values(ROLES), ...pieces])];
  const longestFirst = all.toSorted((a, b) => b.length - a.length);
  const vocabulary = createVocabulary(all, { endTokens: [0], controlTokens: [1, 2, 3, 4] });
  const textOf = (tokens) => tokens.map((id) => all[id]).join('');

  function rowAfter(tokens) {
    const said = tokens.slice(Math.max(tokens.lastIndexOf(all.indexOf('<bot>')), 0) + 1);
    const chances = odds(textOf(said), said, textOf(tokens)) ?? { [END]: 1 };
    return Float32Array.from(all, (piece) => Math.log(chances[piece] ?? chances.others ?? 0));
  }

  function sequenceOf(tokens) {
    const append = (added, count) => {
      tokens.push(...added);
      model.positions += added.length;
      const first = tokens.length - count + 1;
      return Array.from({ length: count }, (_, i) => rowAfter(tokens.slice(0, first + i)));
    };
    return {
      tokens,
      append,
      read: async (added, count) => (model.passes.push(1), append(added, count)),
      rewind: (length) => void (tokens.length = length),
      ...(batches && { fork: () => sequenceOf([...tokens]) }),
    };
  }

  const model = {
    ...sequenceOf([]),
    ...{ vocabulary, endTokens: [0], textOf, idOf: (piece) => all.indexOf(piece) },
    ...{ passes: [], positions: 0 },
    encode(prompt, encoding = {}) {
      let text = typeof prompt === 'string' ? prompt : template(prompt, encoding);
      const tokens = typeof prompt === 'string' && encoding.specialTokens !== false ? [0] : [];
      while (text) {
        const piece = longestFirst.find((one) => text.startsWith(one));
        if (piece) tokens.push(all.indexOf(piece));
        text = text.slice(piece?.length ?? 1);
      }
      return tokens;
    },
    ...(batches && {
      cacheBytes: () => 1,
      async readBatch(reads) {
        model.passes.push(reads.length);
        return reads.map(({ sequence, tokens, count }) => sequence.append(tokens, count));
      },
    }),
    ...members,
  };
  return model;
}

/**
 * A model that wants to say `script(all that it has read)`, in the longest pieces. Pushed off it, it
 * writes x for ever. Every piece has some chance.
 */
export function actor(pieces, script, options) {
  const model = speaker(
    [...ASCII, ...pieces],
    (text, _, whole) => {
      const line = `${typeof script === 'string' ? script : script(whole)}${END}`;
      const rest = line.startsWith(text) ? line.slice(text.length) : 'x';
      const [next] = model.encode(rest.slice(0, 20), { specialTokens: false });
      return { [model.textOf([next])]: 1, others: 1e-9 };
    },
    options,
  );
  return model;
}

/** Every reply of such a model with its probability, found by trying each piece at each step. */
export function listReplies(odds, text = '', chance = 1, replies = new Map()) {
  const chances = Object.entries(odds(text) ?? { [END]: 1 });
  const total = chances.reduce((sum, [, weight]) => sum + weight, 0);
  for (const [piece, weight] of chances) {
    const next = (chance * weight) / total;
    if (piece === END) replies.set(text, (replies.get(text) ?? 0) + next);
    else listReplies(odds, text + piece, next, replies);
  }
  return replies;
}

/** Writes a chat as Qwen's template does, with each call as JSON between two tag tokens. */
export function toolTemplate(messages, { tools = [] }) {
  const callText = ({ function: { name, arguments: given } }) =>
    `<tool_call>\n{"name": "${name}", "arguments": ${JSON.stringify(given)}}\n</tool_call>`;
  const turns = messages.map(
    ({ role, content, tool_calls = [] }) =>
      ROLES[role] + content + tool_calls.map(callText).join('\n'),
  );
  return `<system>${tools.map((tool) => JSON.stringify(tool))}${turns.join('')}<bot>`;
}

export const TOOL_PIECES = ['<tool_call>', '</tool_call>', '<think>', '</think>', '"}}\n', '{"'];
export const callOf = (name, json) =>
  `<tool_call>\n{"name": "${name}", "arguments": ${json}}\n</tool_call>`;
