// Options to spread into a call, for a pipeline or model that is not wrapped.
import { sparing } from '../../request/from/around.js';
import { checkKeys, mustBe } from '../../core/checks.js';
import { createSampler } from '../../core/create.js';
import { SieveError } from '../../core/errors.js';
import { Sampler } from '../../core/sampler.js';
import { GREEDY, createHook, perLoop } from './hook.js';
import {
  DRAW_KEYS,
  INSTANCE_KEYS,
  drawSettings,
  idsOf,
  instanceOptions,
  only,
} from './settings.js';

/** @import { GenerateOptions, Processor, SamplingOptions } from './types.js' */

const OWN_KEYS = ['sampler', 'tokenizer', 'padTokenId', 'eosTokenId'];

/** Turns off all that a model's generation config would do to a row, before the hook or after. */
const NEUTRAL = {
  ...GREEDY,
  bad_words_ids: null,
  suppress_tokens: null,
  begin_suppress_tokens: null,
  forced_bos_token_id: null,
  forced_eos_token_id: null,
  min_length: 0,
  min_new_tokens: null,
  guidance_scale: null,
};

/**
 * The longest prompt has no padding, so pad ids that open every row are text.
 * @param {bigint[][]} prompts
 * @param {number | undefined} pad
 */
function withoutPadding(prompts, pad) {
  const runs = prompts.map((ids) => {
    const run = ids.findIndex((id) => Number(id) !== pad);
    return run < 0 ? ids.length : run;
  });
  const shortest = Math.min(...runs);
  return prompts.map((ids, i) => ids.slice(runs[i] - shortest));
}

/**
 * Whisper pushes its own processors onto the caller's list, where they would follow the hook and
 * pile up. This list sets them aside, and runs them before the hook in the call that they came with.
 * @param {Processor} draw
 */
function sharedList(draw) {
  /** @type {any[]} */
  let pushed = [];
  /** One call may run several loops from the same prompt, a loop for each stretch of audio. */
  const byPrompt = new Map();

  const whispersOf = perLoop(([prompt]) => {
    const fitting = pushed.filter(({ begin_index }) => begin_index === prompt.length);
    const own = [...new Map(fitting.reverse().map((one) => [one.constructor, one])).values()];
    pushed = pushed.filter((one) => !own.includes(one));
    if (own.length > 0) byPrompt.set(String(prompt), own.reverse());
    return /** @type {Processor[]} */ (byPrompt.get(String(prompt)) ?? []);
  });

  /** @type {Processor[]} */
  const list = [
    (inputIds, logits) =>
      [...whispersOf(inputIds), draw].reduce((row, process) => process(inputIds, row), logits),
  ];
  const push = (/** @type {Processor[]} */ ...items) => {
    for (const item of items)
      Array.prototype.push.call('begin_index' in item ? pushed : list, item);
    return list.length;
  };
  return Object.defineProperty(list, 'push', { value: push });
}

/**
 * The sampler that each call forks from.
 * @param {SamplingOptions} options
 */
async function sourceOf(options) {
  const { chain, seed, sampler, tokenizer } = options;
  if (sampler === undefined)
    return createSampler({ ...instanceOptions(options, tokenizer), chain });
  if (!(sampler instanceof Sampler)) throw mustBe('sampler', 'from createSampler', sampler);
  const [key] = Object.keys(only(options, (name) => INSTANCE_KEYS.includes(name)));
  if (key || (tokenizer && !sampler.vocabulary)) {
    const advice = key ? 'give it' : 'give its vocabulary';
    const message = `${key ?? 'tokenizer'} cannot go with sampler: ${advice} to createSampler`;
    throw new SieveError('INVALID_OPTION', message);
  }
  const source = sampler.fork({ seed });
  if (chain !== undefined) source.setChain(chain);
  return source;
}

/**
 * Options to spread into `generate()` or a pipeline's call. They serve any number of calls. With a
 * `seed`, each call draws the same random numbers; without one, each draws its own.
 * @param {SamplingOptions} [options]
 * @returns {Promise<GenerateOptions>}
 */
export async function samplingOptions(options = {}) {
  checkKeys('options', options, ['chain', ...DRAW_KEYS, ...INSTANCE_KEYS, ...OWN_KEYS]);
  const settings = drawSettings(options);
  const { pad_token_id, eos_token_id } = /** @type {any} */ (options.tokenizer) ?? {};
  const { padTokenId = pad_token_id, eosTokenId = eos_token_id } = options;
  const [pad] = idsOf('padTokenId', padTokenId);
  const ends = idsOf('eosTokenId', eosTokenId);
  const source = await sourceOf(options);
  source.setChain(sparing(source.chain, ends));

  const promptsOf = (/** @type {bigint[][]} */ inputIds) => withoutPadding(inputIds, pad);
  const { draw } = createHook({ ...settings, source, ends, promptsOf });
  return { ...NEUTRAL, logits_processor: /** @type {any} */ (sharedList(draw)) };
}
