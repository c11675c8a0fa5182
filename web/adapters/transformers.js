// Transformers.js 3 and 4. The hook draws the token, and leaves a row from which the runtime's
// greedy search can pick no other.
import { arrayKind } from '../core/checks.js';
import { settingsOf } from './transformers/settings.js';

/** @import { Sampler } from '../core/sampler.js' */
/** @import { Logprobs, SamplerOptions } from '../core/types.js' */

/**
 * @typedef {object} Step
 * @property {number} batchIndex Which sequence of the batch.
 * @property {number} position How many tokens of this reply came before.
 * @property {number} token
 * @property {Float32Array} logits A copy of the row that the token was drawn from.
 * @property {Logprobs | null} logprobs With the `logprobs` option.
 *
 * @typedef {object} AdapterOptions
 * @property {Sampler} [sampler] Forked, in place of creating a wasm instance.
 * @property {(step: Step) => void} [onStep] Called after each draw.
 * @property {number} [logprobs] Report log-probabilities to `onStep`, with this many top tokens.
 * @property {number | null} [padTokenId] Keeps a batch's left padding out of the history.
 * @property {number | readonly number[] | null} [eosTokenId] Holds a batch's finished rows.
 *
 * @typedef {SamplerOptions & AdapterOptions} SamplingOptions
 * @typedef {{ sampler: Sampler, position: number, end?: number }} Sequence
 */

/** Turns off all that a model's generation config would do to a row, before the hook or after. */
const NEUTRAL = {
  do_sample: false,
  num_beams: 1,
  num_return_sequences: 1,
  repetition_penalty: 1,
  no_repeat_ngram_size: 0,
  bad_words_ids: null,
  suppress_tokens: null,
  begin_suppress_tokens: null,
  forced_bos_token_id: null,
  forced_eos_token_id: null,
  min_length: 0,
  min_new_tokens: null,
  guidance_scale: null,
};

const F16_ONE = 0x3c00;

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
 * @param {Sampler} first
 * @param {bigint[][]} prompts
 * @param {number} vocabSize
 * @returns {Sequence[]}
 */
function startSequences(first, prompts, vocabSize) {
  first.reset();
  const samplers = prompts.map((_, i) => (i === 0 ? first : first.fork()));
  return samplers.map((sampler, i) => {
    // Placeholders for images and audio can lie outside the vocabulary.
    const text = prompts[i].filter((id) => id >= 0 && id < vocabSize);
    sampler.accept(text, { prompt: true });
    return { sampler, position: 0 };
  });
}

/**
 * Options to spread into `generate()` or a pipeline's call. They serve any number of calls. With a
 * `seed`, each call draws the same random numbers; without one, each draws its own.
 * @param {SamplingOptions} [options]
 * @returns {Promise<Record<string, any>>}
 */
export async function samplingOptions(options = {}) {
  const { source, seed, onStep, logprobs, pad, ends } = await settingsOf(options);

  /**
   * The runtime has no reset call, but `inputIds` is one array for the whole of a `generate`.
   * @type {WeakMap<bigint[][], Sequence[]>}
   */
  const calls = new WeakMap();

  /**
   * @param {bigint[][]} inputIds
   * @param {{ dims: number[], data: Float32Array | Uint16Array }} logits [batch, vocab]
   */
  function draw(inputIds, logits) {
    const { dims, data } = logits;
    const vocabSize = dims[dims.length - 1];
    const isBits = arrayKind(data) === 'Uint16Array';
    const sequences =
      calls.get(inputIds) ??
      startSequences(source.fork({ seed }), withoutPadding(inputIds, pad), vocabSize);
    calls.set(inputIds, sequences);

    sequences.forEach((sequence, batchIndex) => {
      const { sampler } = sequence;
      const row = data.subarray(batchIndex * vocabSize, (batchIndex + 1) * vocabSize);
      let token = sequence.end;
      if (token === undefined) {
        token = sampler.sample(row, { dtype: isBits ? 'f16' : undefined, logprobs });
        if (ends.includes(token)) sequence.end = token;
        const position = sequence.position++;
        onStep?.({
          batchIndex,
          position,
          token,
          logits: sampler.logits.slice(),
          logprobs: sampler.logprobs,
        });
      }
      // Version 3 compares raw f16 bits as integers, among which -Infinity would be the largest.
      row.fill(isBits ? 0 : -Infinity);
      row[token] = isBits ? F16_ONE : 0;
    });
    return logits;
  }

  return { ...NEUTRAL, logits_processor: [draw] };
}
