// Checks the arguments of `generate` and `complete`, and works out what they ask for.
import {
  MAX_VOCAB,
  arrayKind,
  checkChoice,
  checkInteger,
  checkObject,
  checkTokens,
  mustBe,
} from '../core/checks.js';
import { SieveError } from '../core/errors.js';
import { SAMPLER_KEYS } from '../reply/prepare.js';
import { chainFacts, resolveRequest } from '../request/index.js';
import { promptOf } from './prompt.js';
import { toolsOf } from './constraints/tools.js';

/** @import { Sampler } from '../core/sampler.js' */
/** @import { Model } from './models/types.js' */
/** @import { CompleteOptions, Guesser, Stats } from './types.js' */
/** @typedef {ReturnType<typeof jobOf>} Job */

/** The keys that only this front end has. The resolver reads the rest. */
const OWN_KEYS = `prompt template heal resume sampler embeddings speculate dropLeadingSpace check
  tools tool_choice toolChoice parallel_tool_calls onPass onRewind`.split(/\s+/);

/** A request's unrelated keys pass, but these mean something elsewhere that would be lost here. */
const MISPLACED = [
  { keys: ['system', 'messages'], advice: 'put the messages in prompt' },
  { keys: ['enable_thinking', 'chat_template_kwargs', 'chat_template'], advice: 'use template' },
  { keys: ['abortSignal'], advice: 'use signal' },
  { keys: ['max_length'], advice: 'use maxTokens' },
  { keys: ['streamer', 'logits_processor', 'stopping_criteria'], advice: 'use withSampling' },
  {
    keys: SAMPLER_KEYS.filter((key) => key !== 'embeddings'),
    advice: 'pass a sampler that has it',
  },
];

/** For a model that has no generation config to ask for anything else. */
const PLAIN_SAMPLING = { do_sample: true, top_k: 0 };

/** @param {string} message */
const invalid = (message) => new SieveError('INVALID_OPTION', message);

/**
 * @param {string} name
 * @param {Model} model
 */
export function checkModel(name, model) {
  if (typeof model?.read !== 'function') {
    throw mustBe(name, 'an object with a read method, as transformersModel returns', model);
  }
  if (model.rewind !== undefined && typeof model.rewind !== 'function') {
    throw mustBe(`${name}.rewind`, 'a function', model.rewind);
  }
  for (const key of /** @type {const} */ (['maxRows', 'contextLength'])) {
    const limit = model[key] ?? Infinity;
    if (limit !== Infinity) checkInteger(`${name}.${key}`, limit, 1, 2 ** 31);
  }
}

/**
 * @param {any} speculate
 * @param {Model} model
 * @param {number} tokenLimit
 * @returns {false | number[] | Guesser | Model} looking up needs no expected tokens, so true is []
 */
function guessSource(speculate, model, tokenLimit) {
  if (typeof speculate === 'boolean') return speculate && [];
  if (typeof speculate === 'string' && model.encode) {
    speculate = model.encode(speculate, { specialTokens: false });
  }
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
 * @param {unknown} sampler the caller's own: one, or one for each reply
 * @returns {Sampler[] | undefined}
 */
function samplersOf(sampler) {
  if (sampler === undefined) return undefined;
  const samplers = [sampler].flat().map((/** @type {any} */ one) => {
    if (typeof one?.sample === 'function') return one;
    throw mustBe('sampler', 'what createSampler resolves to', one);
  });
  if (samplers.length === 0 || new Set(samplers).size < samplers.length) {
    throw invalid('a list of samplers must have a different one for each reply');
  }
  if (!samplers.every(({ vocabulary }) => vocabulary)) {
    throw invalid('the sampler needs the vocabulary option: see createVocabulary');
  }
  return samplers;
}

/** @type {(model: Model) => number[] | undefined} */
export const endTokensOf = ({ endTokens }) =>
  endTokens === undefined
    ? undefined
    : checkTokens('model.endTokens', endTokens, MAX_VOCAB, 'BAD_TOKEN');

/**
 * What the request's keys mean, over the model's defaults or with the caller's samplers.
 * @param {Model} model
 * @param {Record<string, any>} options
 * @param {object[]} defaults
 * @param {Sampler[] | undefined} samplers
 */
function requestOf(model, options, defaults, samplers) {
  const vocabulary = samplers?.[0].vocabulary ?? model.vocabulary;
  if (!vocabulary) throw invalid('the model has no vocabulary: give it one, or pass a sampler');
  const request = resolveRequest(
    {
      call: options,
      wrapper: [{ chain: samplers && [], tries: options.check && 'distinct' }, ...defaults],
      model: samplers ? {} : (model.defaults ?? PLAIN_SAMPLING),
    },
    {
      dialect: 'transformers',
      vocabulary,
      endTokens: endTokensOf(model) ?? vocabulary.endTokens,
      ownKeys: OWN_KEYS,
    },
  );
  const resolved = { ...request, vocabulary: request.vocabulary ?? vocabulary };
  if (!samplers) return resolved;

  const { chain, seed, n, tries } = request;
  const clash =
    chain[0]?.type ?? (seed === undefined ? options.embeddings && 'embeddings' : 'seed');
  if (clash)
    throw invalid(`a sampler has its own chain and seed, so the request cannot set ${clash}`);
  const isList = Array.isArray(options.sampler);
  if (isList && (tries || (options.n !== undefined && n !== samplers.length))) {
    throw invalid('a list of samplers takes the place of n and tries');
  }
  const facts = chainFacts(samplers[0].chain);
  const { start, end } = request.thinkingTags;
  const thinkingTags = start || end ? request.thinkingTags : facts.thinkingTags;
  return { ...resolved, ...facts, thinkingTags, n: isList ? samplers.length : n };
}

/**
 * @param {Model} model
 * @param {CompleteOptions<any>} given
 * @param {'generate' | 'complete'} caller
 * @param {object[]} [defaults] for keys that the call leaves out; of several, the last wins
 */
export function jobOf(model, given, caller, defaults = []) {
  checkModel('model', model);
  checkObject('options', given);
  const ownDefaults = defaults.flatMap(Object.entries).filter(([key]) => OWN_KEYS.includes(key));
  const entries = [...ownDefaults, ...Object.entries(given)];
  /** @type {{ [Key in keyof CompleteOptions<any>]?: NonNullable<CompleteOptions<any>[Key]> }} */
  const options = Object.fromEntries(entries.filter(([, value]) => (value ?? null) !== null));
  for (const { keys, advice } of MISPLACED) {
    const key = keys.find(
      (one) => one in options || one in Object(Reflect.get(options, 'extra_body')),
    );
    if (key) throw invalid(`${caller} does not take ${key}: ${advice}`);
  }
  const { check, onPass, onRewind, embeddings, speculate = true } = options;
  for (const [name, callback] of Object.entries({ check, onPass, onRewind })) {
    if (callback === undefined || typeof callback === 'function') continue;
    throw mustBe(name, 'a function', callback);
  }
  if (check && caller !== 'complete') throw invalid('check needs whole replies: use complete');

  const samplers = samplersOf(options.sampler);
  const request = requestOf(model, options, defaults, samplers);
  const { vocabulary, grammar, allowed, seed, isGreedy, maxTokens = Infinity } = request;
  if (request.n > 1 && !model.rewind) throw invalid('several replies need a model with rewind');
  const tokenLimit = samplers?.[0].vocabSize ?? vocabulary.size;
  const resume = checkTokens('resume', options.resume ?? [], tokenLimit, 'BAD_TOKEN');
  const tools = toolsOf(model, vocabulary, options);
  // A sampler or a mask of the caller's was made for the prompt as it is.
  const { heal = !samplers && !allowed } = options;
  const { prompt, healed, startsTurn } = promptOf(model, options, {
    ...{ vocabulary, tokenLimit, tools, resume },
    heal: checkChoice('heal', heal, [true, false]) && !tools?.isDemanded,
  });
  // Under a grammar, a space is there only because the grammar has it.
  const { dropLeadingSpace = startsTurn && !grammar && Boolean(model.addsLeadingSpace) } = options;

  return {
    ...request,
    ...{ model, samplers, embeddings, prompt, healed, resume, tools, tokenLimit },
    ...{ check, onPass, onRewind },
    /** A grammar ends its text with any of the vocabulary's end tokens. */
    endTokens:
      grammar || tools ? [...request.endTokens, ...vocabulary.endTokens] : request.endTokens,
    /** The most tokens in a reply, with those that were resumed. */
    limit: Math.min(resume.length + maxTokens, (model.contextLength ?? Infinity) - prompt.length),
    isResumed: options.resume !== undefined,
    yieldsResumed: caller === 'complete',
    /** Whether the same call must give the same reply again. */
    isRepeatable: samplers !== undefined || seed !== undefined || isGreedy,
    speculate: guessSource(speculate, model, tokenLimit),
    dropLeadingSpace: checkChoice('dropLeadingSpace', dropLeadingSpace, [true, false]),
    /** @type {Stats} */
    stats: { passes: 0, positions: 0, reused: 0, guessed: 0, kept: 0, rewinds: 0 },
  };
}
