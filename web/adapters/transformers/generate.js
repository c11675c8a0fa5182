// A wrapped call: the runtime's own `generate`, searching greedily over rows that we have decided.
import { checkObject } from '../../core/checks.js';
import { SieveError } from '../../core/errors.js';
import { nextTask } from '../../reply/next-task.js';
import { resolveRequest } from '../../request/index.js';
import { checkTextOnly, promptsIn, repeatPrompts } from './batch.js';
import { overlay } from './overlay.js';
import { Run } from './run.js';
import { holdingBackStops, noteStops } from './stops.js';

/** @import { Vocabulary } from '../../core/types.js' */
/** @import { Prepared } from '../../reply/prepare.js' */
/** @import { Request } from '../../request/index.js' */
/** @typedef {Record<string, any>} Options */
/** @typedef {(inputIds: bigint[][], logits: any) => any} Processor */

/** The runtime applies these itself, before the chain. The last is a speech pipeline's. */
const RUNTIME_KEYS = `logits_processor bad_words_ids begin_suppress_tokens forced_bos_token_id
  forced_eos_token_id min_length guidance_scale force_full_sequences`.split(/\s+/);

/** Where a pipeline's own defaults stand in a call, so that the wrapper's can override them. */
export const PIPELINE_DEFAULTS = Symbol('defaults');

/** Switches off what the chain does in the runtime's place. */
const GREEDY = {
  do_sample: false,
  num_beams: 1,
  num_return_sequences: 1,
  repetition_penalty: 1,
  no_repeat_ngram_size: 0,
};

/** These would mask the end of a finished text, or force the end of one that is not. */
const NO_LENGTH_RULES = { min_length: 0, min_new_tokens: null, forced_eos_token_id: null };

/**
 * @param {any} model
 * @param {Options} defaults the wrapper's
 * @param {Options} call
 * @param {Vocabulary} [vocabulary]
 * @returns {Request}
 */
export function requestOf(model, defaults, call, vocabulary) {
  checkObject("generate's options", call);
  const misplaced = RUNTIME_KEYS.find((key) => key in defaults);
  if (misplaced) throw new SieveError('INVALID_OPTION', `options: ${misplaced} belongs in a call`);
  const config = model._prepare_generation_config(null, null);
  // In a model's config, a null top_k is off, and not the default of 50.
  const saved = { ...config, top_k: config.top_k ?? 0 };
  const frontEnd = { vocabulary, endTokens: [], ownKeys: RUNTIME_KEYS };
  const layers = {
    call,
    wrapper: [Reflect.get(call, PIPELINE_DEFAULTS) ?? {}, defaults],
    model: saved,
  };
  return resolveRequest(layers, { ...frontEnd, dialect: 'transformers' });
}

/**
 * A step's and a mask's arguments also name the row as Transformers.js does.
 * @param {Prepared} request
 * @returns {Prepared}
 */
function withBatchIndex({ onStep, allowed, ...request }) {
  /** @type {(tokens: readonly number[], batchIndex: number) => readonly number[]} */
  const named = (tokens, batchIndex) =>
    Object.defineProperties(tokens, {
      tokens: { value: tokens },
      batchIndex: { value: batchIndex },
    });
  return {
    ...request,
    onStep: onStep && ((step) => onStep({ ...step, batchIndex: step.index })),
    allowed: allowed && ((tokens, context) => allowed(named(tokens, context.index), context)),
  };
}

/**
 * The caller's processors, then ours. Those that Whisper pushes also go before ours.
 * @param {Iterable<Processor> | null | undefined} given
 * @param {Processor} draw
 */
function endingWith(given, draw) {
  const list = [...(given ?? []), draw];
  const push = (/** @type {Processor} */ processor) => list.splice(-1, 0, processor);
  return Object.defineProperty(list, 'push', { value: push });
}

/**
 * @param {any} model
 * @param {Options} given the call's options
 * @param {Prepared} prepared
 */
export async function generate(model, given, prepared) {
  const request = withBatchIndex(prepared);
  const { n, tries, stop, stopTokens, grammar, maxTokens, endTokens } = request;
  if (request.logprobs !== undefined && !request.onStep) {
    throw new SieveError('INVALID_OPTION', 'logprobs needs onStep to report to');
  }
  if (n > 1) checkTextOnly('num_return_sequences', model, given);
  const rows = (given[model.main_input_name] ?? given.inputs)?.dims[0];
  if (tries && rows > 1) checkTextOnly('tries', model, given);
  const call = n > 1 ? repeatPrompts(given, n) : given;

  /** @type {Run | undefined} */
  let run;
  /** @type {bigint[][] | undefined} One array for the whole of a loop. Whisper may run several. */
  let loop;
  const hooked = overlay(model, {
    /** @type {(inputIds: bigint[][], inputs: Options, config: Options) => Options} */
    prepare_inputs_for_generation(inputIds, inputs, config) {
      if (inputIds !== loop) {
        run = new Run(request, {
          ...promptsIn(model, call, inputIds),
          promptWidth: inputIds[0].length,
          maxTokens: (config.max_length ?? Infinity) - inputIds[0].length,
          filler: endTokens[0] ?? config.pad_token_id ?? 0,
        });
      }
      loop = inputIds;
      return model.prepare_inputs_for_generation.call(this, inputIds, inputs, config);
    },
    async forward(/** @type {Options} */ inputs) {
      if (request.signal || call.stopping_criteria) await nextTask();
      // A failed mask must not leave a pass running when the call rejects.
      const pass = model.forward.call(this, inputs);
      const [, masks] = await Promise.allSettled([pass, run?.askMasks()]);
      if (masks.status === 'rejected') throw masks.reason;
      return pass;
    },
    _get_stopping_criteria(/** @type {any[]} */ ...args) {
      const criteria = model._get_stopping_criteria(...args);
      criteria.push(() => run?.ended());
      return criteria;
    },
  });

  const repliesOf = () => run?.replies ?? [];
  const hasStops = stop.length + stopTokens.length > 0;
  const holdsBack = hasStops && call.streamer;
  const output = await model.generate.call(hooked, {
    ...call,
    ...GREEDY,
    ...(request.minTokens > 0 && { min_new_tokens: null }),
    ...(grammar && NO_LENGTH_RULES),
    ...(maxTokens !== undefined && { max_new_tokens: maxTokens }),
    ...(endTokens.length > 0 && { eos_token_id: endTokens }),
    ...(holdsBack && { streamer: holdingBackStops(call.streamer, repliesOf, request) }),
    logits_processor: endingWith(call.logits_processor, (_, logits) => {
      run?.step(logits);
      return logits;
    }),
  });
  if (hasStops && run) noteStops(output, run, request);
  return output;
}
