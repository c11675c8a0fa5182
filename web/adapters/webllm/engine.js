// Samples for an MLCEngine, wherever it runs.
//
// WebLLM tells a logit processor nothing about a request. But it calls `prefill` with the request for
// each choice, and `decode` for each later token, while it holds the model's lock. So we hook those
// two, and requests that overlap cannot mix.
import { preparer, splitOptions } from '../../reply/prepare.js';
import { Choices } from './choices.js';
import { openEnvelope } from './page.js';
import { editMessages, vocabularyOf } from './pipeline.js';
import { checkOptions, copyOf, hasOwnGrammar, requestOf } from './request.js';
import { interceptRequests } from './requests.js';

/** @import { ChatConfig, Pipeline } from './pipeline.js' */
/** @import { OptionsByModel, SamplingOptions } from './types.js' */

/**
 * @typedef {import('./requests.js').Requests & {
 *   prefill(request: object, pipeline: Pipeline, config: ChatConfig, genConfig: object): Promise<void>,
 *   decode(pipeline: Pipeline, genConfig: object): Promise<void>,
 *   loadedModelIdToPipeline: Map<string, Pipeline>,
 * }} Engine
 *
 * @typedef {{ call: object, pageDefaults: object[], choices?: Choices }} Job
 */

/** @param {SamplingOptions} [options] */
function checkedOptions(options = {}) {
  const split = splitOptions(options);
  checkOptions(split.defaults);
  return split;
}

/**
 * @param {Engine} engine
 * @param {SamplingOptions | OptionsByModel} options
 */
export function sampleForEngine(engine, options) {
  const forAll = checkedOptions(typeof options === 'function' ? {} : options);
  /** @type {WeakMap<Pipeline, Awaited<ReturnType<typeof readModel>>>} */
  const models = new WeakMap();
  /** @type {WeakMap<object, Job>} by the request that WebLLM has */
  const jobs = new WeakMap();
  /** @type {WeakMap<Pipeline, Choices>} */
  const running = new WeakMap();

  /**
   * @param {Pipeline} pipeline
   * @param {ChatConfig} config
   */
  async function readModel(pipeline, config) {
    const [[modelId]] = [...engine.loadedModelIdToPipeline].filter(([, one]) => one === pipeline);
    const { samplerOptions, defaults } =
      typeof options === 'function' ? checkedOptions(await options(modelId)) : forAll;
    const { vocabulary = vocabularyOf(pipeline, config) } = samplerOptions;
    const prepare = preparer({ vocabSize: config.vocab_size, ...samplerOptions });
    editMessages(pipeline, (message) => running.get(pipeline)?.shown(message) ?? message);
    return { pipeline, config, vocabulary, defaults, prepare };
  }

  interceptRequests(engine, (received) => {
    const { request: call, pageDefaults, onError } = openEnvelope(received);
    const { n, maxTokens } = requestOf(call, [forAll.defaults, ...pageDefaults]);
    // A request waits for its model, and its caller may change it meanwhile.
    /** @type {Job} */
    const job = { call: copyOf({ ...call, messages: null }), pageDefaults };
    // WebLLM still checks the ranges of its keys. These it would refuse, or act on a second time.
    const unset = { seed: null, logprobs: null, top_logprobs: null, logit_bias: null };
    const request = { ...call, ...unset, n, max_tokens: maxTokens };
    if (!hasOwnGrammar(call)) delete request.response_format;
    jobs.set(request, job);
    return { request, onResponse: (response) => job.choices?.report(response), onError };
  });

  const prefill = engine.prefill.bind(engine);
  engine.prefill = async (request, pipeline, config, genConfig) => {
    const model = models.get(pipeline) ?? (await readModel(pipeline, config));
    models.set(pipeline, model);
    // `prefill` is public, so an app may call it without `create`.
    const job = jobs.get(request) ?? { call: request, pageDefaults: [] };
    const { defaults, prepare } = model;
    job.choices ??= new Choices(
      await prepare(requestOf(job.call, [defaults, ...job.pageDefaults], model)),
      model,
    );
    job.choices.begin();
    running.set(pipeline, job.choices);
    return job.choices.step(genConfig, (ours) => prefill(request, pipeline, config, ours));
  };

  const decode = engine.decode.bind(engine);
  engine.decode = (pipeline, genConfig) =>
    running.get(pipeline)?.step(genConfig, (ours) => decode(pipeline, ours)) ??
    decode(pipeline, genConfig);
}
