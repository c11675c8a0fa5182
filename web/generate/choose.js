// Scores given replies, in place of drawing one.
import { checkChoice, checkKeys, mustBe } from '../core/checks.js';
import { SieveError } from '../core/errors.js';
import { utf8 } from '../core/validate.js';
import { ReplyText } from '../reply/text.js';
import { resolveRequest } from '../request/index.js';
import { untilAborted } from '../reply/abort.js';
import { checkModel, endTokensOf } from './job.js';
import { isChat, promptOf } from './prompt.js';
import { Reader } from './reading/reader.js';
import { samplerOf } from './samplers.js';
import { allSplits, bytesOf, usualSplit } from './splits.js';

/** @import { Row, Vocabulary } from '../core/types.js' */
/** @import { Model } from './models/types.js' */
/** @import { Prompt } from './types.js' */

/**
 * @template {string} [Choice=string]
 * @typedef {object} ChooseOptions
 * @property {Prompt} prompt
 * @property {readonly Choice[]} choices
 * @property {Record<string, unknown> | null} [template] Further arguments of the chat template.
 * @property {boolean | null} [heal] Default true.
 * @property {AbortSignal | null} [signal] It rejects the call with its reason.
 */

/** @typedef {{ model: Model, vocabulary: Vocabulary, prompt: number[], signal?: AbortSignal }} Scoring */

const KEYS = ['prompt', 'choices', 'template', 'heal', 'signal'];
/** It bounds the rows in memory. */
const SPLITS_AT_ONCE = 32;
/** The most tokens that are read to sum over every split; more if no tokenizer knows the usual one. */
const TOKENS_IN_ALL_SPLITS = { withTokenizer: 32, without: 4096 };

/** @param {number[]} logs */
function logSum(logs) {
  const top = logs.reduce((a, b) => Math.max(a, b), -Infinity);
  if (top === -Infinity) return top;
  return top + Math.log(logs.reduce((sum, log) => sum + Math.exp(log - top), 0));
}

/**
 * The splits to score for each text: all of them if they are few, and else the usual one, which has
 * nearly all of a trained model's probability.
 * @param {Scoring} scoring
 * @param {Uint8Array[]} texts
 * @returns {number[][][]}
 */
function splitsOf(scoring, texts) {
  const { model, vocabulary, prompt } = scoring;
  let room = TOKENS_IN_ALL_SPLITS[model.encode ? 'withTokenizer' : 'without'];
  const all = [];
  for (const text of texts) {
    const splits = allSplits(vocabulary, text, room);
    room -= splits?.flat().length ?? Infinity;
    if (!splits || room < 0) break;
    all.push(splits);
  }
  if (all.length === texts.length) return all;
  return texts.map((text) => {
    const split = usualSplit(scoring, prompt, text);
    return bytesOf(vocabulary, split).length === text.length ? [split] : [];
  });
}

/**
 * The log of each split's probability as a whole reply.
 * @param {Scoring} scoring
 * @param {number[][]} splits
 */
async function logprobsOf(scoring, splits) {
  const { model, vocabulary, prompt, signal } = scoring;
  const sampler = await samplerOf({ model, vocabulary, chain: [] });
  /** @type {(row: Row, tokens: readonly number[]) => number} */
  function logprobOfAny(row, tokens) {
    // The likeliest token's logit and log-probability give the row's normaliser.
    const top = sampler.sample(row, { dtype: model.dtype, uniform: 0, logprobs: 0 });
    const { logits, logprobs } = sampler;
    const logTotal = logits[top] - (logprobs?.model.logprob ?? 0);
    return logSum(tokens.map((token) => logits[token])) - logTotal;
  }

  const reader = new Reader(model, { signal, promptLength: prompt.length, isRepeatable: true });
  const logprobs = new Map();
  try {
    for (let first = 0; first < splits.length; first += SPLITS_AT_ONCE) {
      const some = splits.slice(first, first + SPLITS_AT_ONCE);
      const texts = some.map((split) => ({
        tokens: prompt.concat(split),
        count: split.length + 1,
      }));
      const rows = await untilAborted(reader.readAll(texts), signal);
      if (!rows) throw signal?.reason;
      for (const [i, split] of some.entries()) {
        const steps = [...split.map((token) => [token]), vocabulary.endTokens];
        const logs = steps.map((tokens, at) => logprobOfAny(rows[i][at], tokens));
        logprobs.set(
          split,
          logs.reduce((a, b) => a + b),
        );
      }
    }
  } finally {
    reader.close();
  }
  return logprobs;
}

/**
 * The prompt's tokens, and the bytes that may come before a choice. A model that would think first is
 * asked for its answer at once.
 * @param {Model} model
 * @param {Vocabulary} vocabulary
 * @param {ChooseOptions} options
 */
function startOf(model, vocabulary, options) {
  const thinks = vocabulary.thinkingTags !== null && isChat(options.prompt);
  const template = thinks ? { enable_thinking: false, ...options.template } : options.template;
  /** @param {boolean} heal */
  const encoded = (heal) =>
    promptOf(
      model,
      { prompt: options.prompt, template: template ?? undefined },
      { vocabulary, tokenLimit: vocabulary.size, heal },
    );
  const { prompt, healed, startsTurn } = encoded(
    checkChoice('heal', options.heal ?? true, [true, false]),
  );
  const { isThinking, tags } = new ReplyText({ vocabulary, prompt }).opening;
  if (isThinking && tags) {
    const closed = [...encoded(false).prompt, tags.end];
    const blankLine = usualSplit({ model, vocabulary }, closed, utf8('\n\n'));
    return { prompt: closed.concat(blankLine), leads: [[]] };
  }
  return { prompt, leads: startsTurn && model.addsLeadingSpace ? [[], [0x20]] : [[...healed]] };
}

/**
 * Each choice's probability as the model's whole reply, given that the reply is one of them. The
 * likeliest comes first.
 * @template {string} const Choice
 * @param {Model} model
 * @param {ChooseOptions<Choice>} options
 * @returns {Promise<{ choice: Choice, probability: number }[]>}
 */
export async function choose(model, options) {
  checkModel('model', model);
  checkKeys('options', options, KEYS);
  const { choices } = options;
  const isList =
    Array.isArray(options.choices) && choices.every((choice) => typeof choice === 'string');
  if (!isList || choices.length === 0 || new Set(choices).size < choices.length) {
    throw mustBe('choices', 'one or more strings that all differ', choices);
  }
  const { signal } = resolveRequest({ call: { signal: options.signal } }, { dialect: 'openai' });
  const vocabulary = model.vocabulary?.withEndTokens(endTokensOf(model) ?? []);
  if (!vocabulary?.endTokens.length) {
    throw new SieveError('INVALID_OPTION', 'choose needs a model with a vocabulary and end tokens');
  }

  const { prompt, leads } = startOf(model, vocabulary, options);
  const scoring = { model, vocabulary, prompt, signal };
  const texts = choices.flatMap((choice) =>
    leads.map((lead) => Uint8Array.from([...lead, ...utf8(choice)])),
  );
  const splits = splitsOf(scoring, texts);
  const room = (model.contextLength ?? Infinity) - prompt.length;
  const splitsByChoice = choices.map((choice, i) => {
    const own = splits.slice(i * leads.length, (i + 1) * leads.length).flat();
    const fitting = own.filter(({ length }) => length < room);
    if (fitting.length > 0) return fitting;
    throw mustBe(`choices[${i}]`, 'a text that the model can spell within its context', choice);
  });
  const logprobs = await logprobsOf(scoring, splitsByChoice.flat());

  const logs = splitsByChoice.map((own) => logSum(own.map((split) => logprobs.get(split))));
  const logTotal = logSum(logs);
  if (logTotal === -Infinity)
    throw new SieveError('NO_CANDIDATES', 'the model gives no choice a chance');
  return choices
    .map((choice, i) => ({ choice, probability: Math.exp(logs[i] - logTotal) }))
    .sort((a, b) => b.probability - a.probability);
}
