// Samples for an MLCEngine, wherever it runs.
//
// WebLLM tells a logit processor nothing about a request. But it calls `prefill` with the request for
// each choice, and `decode` for each later token, while it holds the model's lock. So we hook those
// two, and requests that overlap cannot mix.
import { createSampler } from '../../core/create.js';
import { Generation } from './generation.js';
import { splitOptions } from './options.js';
import { openEnvelope } from './page.js';
import { hookStep, vocabularyOf } from './pipeline.js';
import { interceptRequests } from './requests.js';
import { readSettings } from './settings.js';

/** @import { Model } from './generation.js' */
/** @import { ChatConfig, Pipeline } from './pipeline.js' */
/** @import { OptionsByModel, SamplingOptions, Settings } from './types.js' */

/**
 * @typedef {import('./requests.js').Requests & {
 *   prefill(request: object, pipeline: Pipeline, config: ChatConfig, genConfig: object): Promise<void>,
 *   decode(pipeline: Pipeline, genConfig: object): Promise<void>,
 *   loadedModelIdToPipeline: Map<string, Pipeline>,
 * }} Engine
 *
 * @typedef {{ layers: Settings[], count: number, generation?: Generation }} Job
 */

/** The default and the most that `createSampler` takes. */
const HISTORY = { least: 8192, most: 2 ** 20 };

/**
 * @param {Pipeline} pipeline
 * @param {ChatConfig} config
 * @param {ReturnType<typeof splitOptions>} options
 * @returns {Promise<Model>}
 */
async function loadModel(pipeline, config, { samplerOptions, defaults }) {
  const vocabulary = vocabularyOf(pipeline, config);
  const sampler = await createSampler({
    vocabSize: config.vocab_size,
    vocabulary,
    // WebLLM's penalties count the whole reply.
    maxHistory: Math.min(Math.max(config.context_window_size ?? 0, HISTORY.least), HISTORY.most),
    ...samplerOptions,
  });
  return { pipeline, config, vocabulary, sampler, defaults };
}

/**
 * A request waits for its model, and its caller may change it meanwhile. So it is read at once.
 * @param {any} request
 * @param {Settings[]} pageDefaults
 * @returns {Job}
 */
const jobOf = (request, pageDefaults) => ({
  layers: [...pageDefaults, request].map(readSettings),
  count: request.n || 1,
});

/**
 * @param {Engine} engine
 * @param {SamplingOptions | OptionsByModel} options
 */
export function sampleForEngine(engine, options) {
  const forAll = splitOptions(typeof options === 'function' ? {} : options);
  /** @type {WeakMap<Pipeline, Model>} */
  const models = new WeakMap();
  /** @type {WeakMap<object, Job>} by the request that WebLLM has */
  const jobs = new WeakMap();
  /** @type {WeakMap<Pipeline, Generation>} */
  const running = new WeakMap();

  /** @param {Pipeline} pipeline */
  async function optionsFor(pipeline) {
    if (typeof options !== 'function') return forAll;
    const [[modelId]] = [...engine.loadedModelIdToPipeline].filter(([, one]) => one === pipeline);
    return splitOptions(await options(modelId));
  }

  interceptRequests(engine, (received) => {
    const { request: original, pageDefaults, onError } = openEnvelope(received);
    const job = jobOf(original, pageDefaults);
    // WebLLM still checks the ranges of its keys. These it would refuse, or spend time on.
    const request = { ...original, seed: null, logprobs: null, top_logprobs: null };
    jobs.set(request, job);
    return { request, onResponse: (response) => job.generation?.report(response), onError };
  });

  const prefill = engine.prefill.bind(engine);
  engine.prefill = async (request, pipeline, config, genConfig) => {
    const model =
      models.get(pipeline) ?? (await loadModel(pipeline, config, await optionsFor(pipeline)));
    models.set(pipeline, model);
    // `prefill` is public, so an app may call it without `create`.
    const job = jobs.get(request) ?? jobOf(request, []);
    job.generation ??= new Generation(model, job.layers, job.count);
    job.generation.nextChoice();
    running.set(pipeline, job.generation);
    return hookStep(pipeline, job.generation, () => prefill(request, pipeline, config, genConfig));
  };

  const decode = engine.decode.bind(engine);
  engine.decode = (pipeline, genConfig) => {
    const generation = running.get(pipeline);
    const step = () => decode(pipeline, genConfig);
    return generation ? hookStep(pipeline, generation, step) : step();
  };
}
