// Checks the arguments of `generate`, and fills in the defaults.
import {
  MAX_VOCAB,
  arrayKind,
  checkChoice,
  checkInteger,
  checkKeys,
  checkTokens,
  mustBe,
} from '../core/checks.js';
import { SieveError } from '../core/errors.js';

/** @import { GenerateOptions, Guesser, Model } from './types.js' */
/** @typedef {ReturnType<typeof settingsOf>} Settings */

const CALLBACKS = /** @type {const} */ (['onStep', 'onPass', 'onRewind']);
const KEYS = [
  ...['sampler', 'prompt', 'maxTokens', 'stop', 'signal', 'speculate', 'allowed', 'logprobs'],
  ...['resume', 'dropLeadingSpace', ...CALLBACKS],
];

/** @param {string} message */
const invalid = (message) => new SieveError('INVALID_OPTION', message);

/** @type {(name: string, value: any, min: number) => number} */
const limitOf = (name, value, min) =>
  value === undefined || value === Infinity ? Infinity : checkInteger(name, value, min, 2 ** 31);

/**
 * @param {string} name
 * @param {Model} model
 */
function checkModel(name, model) {
  if (typeof model?.read !== 'function') {
    throw mustBe(name, 'an object with a read method, as transformersModel returns', model);
  }
  if (model.rewind !== undefined && typeof model.rewind !== 'function') {
    throw mustBe(`${name}.rewind`, 'a function', model.rewind);
  }
  limitOf(`${name}.maxRows`, model.maxRows, 1);
  limitOf(`${name}.contextLength`, model.contextLength, 1);
}

/** @type {(prompt: any) => boolean} */
const isChat = (prompt) => Array.isArray(prompt) && typeof prompt[0]?.role === 'string';

/**
 * @param {Model} model
 * @param {any} prompt
 * @param {number} tokenLimit
 */
function promptTokens(model, prompt, tokenLimit) {
  if (typeof prompt === 'string' || isChat(prompt)) {
    if (!model.encode) throw invalid('prompt must be token ids, since the model has no encode');
    prompt = model.encode(prompt);
  }
  const tokens = checkTokens('prompt', prompt, tokenLimit, 'BAD_TOKEN');
  if (tokens.length === 0) throw invalid('prompt must have at least one token');
  return tokens;
}

/** @param {unknown} stop */
function stopStrings(stop) {
  const list = typeof stop === 'string' ? [stop] : stop;
  if (!Array.isArray(list)) throw mustBe('stop', 'a string or an array of strings', stop);
  return Array.from(list, (text, i) => {
    if (typeof text === 'string' && text && !/\p{Surrogate}/u.test(text)) return text;
    throw mustBe(`stop[${i}]`, 'a string of one or more whole characters', text);
  });
}

/**
 * @param {any} speculate
 * @param {Model} model
 * @param {number} tokenLimit
 * @returns {false | number[] | Guesser | Model} looking up needs no expected tokens, so true is []
 */
function guessSource(speculate, model, tokenLimit) {
  if (typeof speculate === 'boolean') return speculate && [];
  if (typeof speculate === 'string' && model.encode) speculate = model.encode(speculate);
  if (Array.isArray(speculate) || arrayKind(speculate)) {
    return checkTokens('speculate', speculate, tokenLimit, 'BAD_TOKEN');
  }
  // A Transformers.js pipeline is a function too.
  if (typeof speculate === 'function' && !speculate.tokenizer) return speculate;
  if (typeof speculate?.read !== 'function') {
    const kinds = 'a boolean, token ids, a guesser, or a model such as transformersModel returns';
    throw mustBe('speculate', kinds, speculate);
  }
  checkModel('speculate', speculate);
  if (speculate === model) throw invalid('speculate must be another model than the one it serves');
  if (!speculate.rewind) throw invalid('a model that guesses needs a rewind method');
  return speculate;
}

/**
 * @param {Model} model
 * @param {GenerateOptions} options
 */
export function settingsOf(model, options) {
  checkModel('model', model);
  checkKeys('options', options, KEYS);
  const { sampler, signal, allowed, logprobs, resume, stop = [], speculate = true } = options;
  if (typeof sampler?.sample !== 'function') {
    throw mustBe('sampler', 'what createSampler resolves to', sampler);
  }
  const { vocabulary } = sampler;
  if (!vocabulary) throw invalid('the sampler needs the vocabulary option: see createVocabulary');
  if (signal !== undefined && typeof signal?.aborted !== 'boolean') {
    throw mustBe('signal', 'an AbortSignal', signal);
  }
  if (allowed !== undefined && typeof allowed !== 'function') checkMask(allowed);
  if (logprobs !== undefined) checkInteger('logprobs', logprobs, 0, MAX_VOCAB);
  for (const name of CALLBACKS) {
    const callback = options[name];
    if (callback !== undefined && typeof callback !== 'function') {
      throw mustBe(name, 'a function', callback);
    }
  }

  const tokenLimit = sampler.vocabSize ?? vocabulary.size;
  const prompt = promptTokens(model, options.prompt, tokenLimit);
  const { contextLength = Infinity } = model;
  if (prompt.length >= contextLength) {
    throw invalid(
      `the prompt has ${prompt.length} tokens, and ${contextLength} fit with the reply`,
    );
  }
  const resumed =
    resume === undefined ? undefined : checkTokens('resume', resume, tokenLimit, 'BAD_TOKEN');
  const start = prompt.length + (resumed?.length ?? 0);
  const { dropLeadingSpace = isChat(options.prompt) && !!model.addsLeadingSpace } = options;

  return {
    ...options,
    vocabulary,
    tokenLimit,
    prompt,
    resume: resumed,
    /** Of the prompt and the reply together. */
    maxLength: Math.min(start + limitOf('maxTokens', options.maxTokens, 0), contextLength),
    stop: stopStrings(stop),
    endTokens: checkTokens('model.endTokens', model.endTokens ?? [], MAX_VOCAB, 'BAD_TOKEN'),
    speculate: guessSource(speculate, model, tokenLimit),
    dropLeadingSpace: checkChoice('dropLeadingSpace', dropLeadingSpace, [true, false]),
  };
}

/** @param {unknown} mask */
export function checkMask(mask) {
  const kind = arrayKind(mask);
  if (kind !== 'Int32Array' && kind !== 'Uint32Array') {
    throw mustBe('allowed', 'an Int32Array or a Uint32Array, or a function that gives one', mask);
  }
}
