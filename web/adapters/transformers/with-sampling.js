// Wraps a pipeline or a model, so that each call's own options become the chain.
import { checkInteger, checkKeys, checkObject, mustBe } from '../../core/checks.js';
import { checkTextOnly, promptsIn, repeatPrompts } from './batch.js';
import { MODEL_KEYS, chainFor } from './chain.js';
import { GREEDY, createHook } from './hook.js';
import { samplersFor } from './samplers.js';
import { DRAW_KEYS, INSTANCE_KEYS, drawSettings, idsOf, only } from './settings.js';

/** @import { Processor, WithSampling, WrapperOptions } from './types.js' */
/** @typedef {Record<string, any>} Options */

const DEFAULT_KEYS = [
  ...MODEL_KEYS,
  ...`top_a top_n_sigma frequency_penalty presence_penalty logit_bias suppress_tokens
    banned_strings bad_words thinking_budget chain`.split(/\s+/),
  ...DRAW_KEYS,
];
const MAX_COPIES = 1024;

/** What each wrapper wraps, so that to wrap it again replaces its options. */
const originals = new WeakMap();

/**
 * The target with some members replaced. The target itself does not change.
 * @param {any} target
 * @param {Options} members
 * @returns {any}
 */
function overlay(target, members) {
  const view = new Proxy(target, {
    get: (_, key, self) =>
      Object.hasOwn(members, key) ? Reflect.get(members, key) : Reflect.get(target, key, self),
    // A pipeline or a model is a function that calls its own `_call`.
    apply: (_, __, args) => /** @type {any} */ (view)._call(...args),
  });
  originals.set(view, target);
  return /** @type {any} */ (view);
}

/**
 * The caller's processors, then the hook. Those that Whisper pushes also go before the hook.
 * @param {Iterable<Processor> | null | undefined} given
 * @param {Processor} draw
 */
function endingWith(given, draw) {
  const list = [...(given ?? []), draw];
  const push = (/** @type {Processor} */ processor) => list.splice(-1, 0, processor);
  return Object.defineProperty(list, 'push', { value: push });
}

/**
 * A model that gets each step's masks while its forward pass runs.
 * @param {any} model
 * @param {(inputIds: bigint[][]) => Promise<void>} awaitMasks
 */
function awaitingMasks(model, awaitMasks) {
  /** @type {bigint[][]} */
  let current;
  return overlay(model, {
    prepare_inputs_for_generation(
      /** @type {bigint[][]} */ inputIds,
      /** @type {any[]} */ ...rest
    ) {
      current = inputIds;
      return model.prepare_inputs_for_generation.call(this, inputIds, ...rest);
    },
    async forward(/** @type {Options} */ inputs) {
      // A failed mask must not leave a pass running when the call rejects.
      const pass = model.forward.call(this, inputs);
      const [, masks] = await Promise.allSettled([pass, awaitMasks(current)]);
      if (masks.status === 'rejected') throw masks.reason;
      return pass;
    },
  });
}

/**
 * @param {any} model
 * @param {Options} defaults
 * @param {Options} given the options of a call
 */
function planCall(model, defaults, given) {
  checkObject("generate's options", given);
  const { generation_config, ...top } = given;
  const layers = [defaults, generation_config ?? {}, top].map((layer) => only(layer, () => true));
  const asked = Object.assign({}, ...layers);
  const config = model._prepare_generation_config(null, null);
  const ends = idsOf('eos_token_id', { ...config, ...asked }.eos_token_id);
  const chain = chainFor(config, layers, ends);
  const settings = drawSettings(only(asked, (key) => asked[key] !== null));

  const copies = checkInteger(
    'num_return_sequences',
    asked.num_return_sequences ?? 1,
    1,
    MAX_COPIES,
  );
  if (copies > 1) checkTextOnly('num_return_sequences', model, given);
  const rows = (given[model.main_input_name] ?? given.inputs)?.dims[0];
  if (settings.tries && rows > 1) checkTextOnly('tries', model, given);
  const call = copies > 1 ? repeatPrompts(given, copies) : given;
  return { call, chain, plan: { ...settings, ends, ...promptsIn(model, call) } };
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
  const original = originals.get(target) ?? target;
  const inner = original?.generate ? original : original?.model;
  const model = originals.get(inner) ?? inner;
  if (!model?.can_generate) {
    throw mustBe('target', 'a Transformers.js pipeline or model that generates', target);
  }
  checkKeys('options', options, [...DEFAULT_KEYS, ...INSTANCE_KEYS, 'tokenizer']);
  const defaults = only(options, (key) => DEFAULT_KEYS.includes(key));
  const samplerFor = samplersFor(options, original.tokenizer);
  // Refuses bad defaults now, and not at the first call. A call may bring its own onStep.
  drawSettings({ onStep() {}, ...defaults });
  chainFor({}, [defaults], []);

  const wrapped = overlay(model, {
    async generate(/** @type {Options} */ given) {
      const { call, chain, plan } = planCall(model, defaults, given);
      const { draw, awaitMasks } = createHook({ ...plan, source: await samplerFor(chain) });
      const logits_processor = endingWith(call.logits_processor, draw);
      const self = plan.allowed ? awaitingMasks(model, awaitMasks) : model;
      return model.generate.call(self, { ...call, ...GREEDY, logits_processor });
    },
  });
  return inner === original ? wrapped : overlay(original, { model: wrapped });
}
