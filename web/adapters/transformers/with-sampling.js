// Wraps a pipeline or a model, so that each call's own options become the chain.
import { checkObject, mustBe } from '../../core/checks.js';
import { SieveError } from '../../core/errors.js';
import { preparer, splitOptions } from '../../reply/prepare.js';
import { createVocabulary } from '../../text/vocabulary.js';
import { PIPELINE_DEFAULTS, generate, requestOf } from './generate.js';
import { originalOf, overlay } from './overlay.js';
import { cuttingAtStops } from './stops.js';

/** @import { SamplerOptions } from '../../core/types.js' */
/** @import { WithSampling, WrapperOptions } from './types.js' */

/** Whisper's timestamps, 0 to 30 s in steps of 20 ms, which its tokenizer may not list. */
const TIMESTAMPS = 1501;

/**
 * The options for `createSampler`, with what a tokenizer adds to them.
 * @param {SamplerOptions} options
 * @param {any} tokenizer
 * @returns {SamplerOptions}
 */
function withTokenizer(options, tokenizer) {
  if (!tokenizer) return options;
  const { vocabulary = createVocabulary(tokenizer) } = options;
  const timestamps = tokenizer.timestamp_begin;
  return { ...(timestamps && { tokenCount: timestamps + TIMESTAMPS }), ...options, vocabulary };
}

/**
 * A pipeline or model that samples with logit-sieve. Each call's `temperature`, `top_p` and so on
 * become the chain, over `options` and then the model's own defaults.
 * @template Target
 * @param {Target & { then?: never }} target left as it is
 * @param {WrapperOptions} [options]
 * @returns {WithSampling<Target>}
 */
export function withSampling(target, options = {}) {
  const original = originalOf(target);
  const isPipeline = !original?.generate;
  const model = originalOf(isPipeline ? original?.model : original);
  if (!model?.can_generate) {
    throw mustBe('target', 'a Transformers.js pipeline or model that generates', target);
  }
  checkObject('options', options);
  const { tokenizer, ...rest } = options;
  const { samplerOptions: given, defaults } = splitOptions(rest);
  let samplerOptions = withTokenizer(given, tokenizer);
  let advice = 'give withSampling the tokenizer';
  try {
    if (!tokenizer) samplerOptions = withTokenizer(given, original.tokenizer);
  } catch (error) {
    // Most chains need no text, so a pipeline whose tokenizer cannot be read still works.
    if (!(error instanceof SieveError)) throw error;
    advice = error.message;
  }
  const prepare = preparer(samplerOptions, advice);
  const read = (/** @type {object} */ call) =>
    requestOf(model, defaults, call, samplerOptions.vocabulary);
  // Bad defaults fail now, and not at the first call.
  read({});

  const wrapped = overlay(model, {
    generate: async (/** @type {object} */ call) =>
      generate(model, call, await prepare(read(call))),
  });
  if (!isPipeline) return wrapped;
  return overlay(original, {
    model: wrapped,
    ...(original.tokenizer && { tokenizer: cuttingAtStops(original.tokenizer) }),
    _default_generation_config: { [PIPELINE_DEFAULTS]: original._default_generation_config },
  });
}
