// Never run: tests/adapters/webllm-types.test.js compiles it against the runtimes' own declarations.
import * as v4 from '@huggingface/transformers';
import * as webllm from '@mlc-ai/web-llm';
import { withSampling as wrap } from 'logit-sieve/transformers';
import {
  attachProcessor,
  connectProcessor,
  createProcessor,
  withSampling,
} from 'logit-sieve/webllm';
import type { SamplingRequest, WithSampling } from 'logit-sieve/webllm';
import * as v3 from 'transformers-v3';

const engine = withSampling(await webllm.CreateMLCEngine('id'), { min_p: 0.1 });
engine satisfies webllm.MLCEngine;
const messages: webllm.ChatCompletionMessageParam[] = [{ role: 'user', content: 'Hello' }];
const whole = await engine.chat.completions.create({
  messages,
  chain: [{ type: 'entroP' }],
  seed: 1n,
});
whole satisfies webllm.ChatCompletion;
const chunks = await engine.chat.completions.create({ messages, top_k: 9, stream: true });
chunks satisfies AsyncIterable<webllm.ChatCompletionChunk>;
(await engine.completions.create({ prompt: 'Once', min_p: null })) satisfies webllm.Completion;
await engine.chat.completions.create({
  messages,
  banned_strings: ['tapestry'],
  thinking_token_budget: 9,
  min_tokens: 9,
  n: 4,
  tries: true,
});
// @ts-expect-error A stream is no whole reply.
chunks.choices;
// @ts-expect-error No such key.
await engine.chat.completions.create({ messages, minp: 0.1 });
// @ts-expect-error The stage lacks its p.
await engine.chat.completions.create({ messages, chain: [{ type: 'minP' }] });
// @ts-expect-error The engine has to be awaited.
withSampling(webllm.CreateMLCEngine('id'));

declare const stockRequest: webllm.ChatCompletionRequest;
await engine.chat.completions.create(stockRequest);
const request: SamplingRequest<webllm.ChatCompletionRequestNonStreaming> = { messages, min_p: 0.1 };
const anyEngines: WithSampling<webllm.MLCEngineInterface>[] = [
  engine,
  withSampling(await webllm.CreateWebWorkerMLCEngine(new Worker(''), 'id')),
  withSampling(await webllm.CreateServiceWorkerMLCEngine('id')),
  withSampling(await webllm.CreateExtensionServiceWorkerMLCEngine('id')),
];
(await anyEngines[0].chat.completions.create(request)) satisfies webllm.ChatCompletion;
withSampling(new webllm.WebWorkerMLCEngineHandler(), { tokenCount: 100 }).onmessage({});
withSampling(new webllm.ServiceWorkerMLCEngineHandler(), async (id) => ({ seed: id.length }));

const processor = await createProcessor({ chain: [{ type: 'entroP' }] });
processor satisfies webllm.LogitProcessor;
await webllm.CreateMLCEngine('id', { logitProcessorRegistry: new Map([['id', processor]]) });
// @ts-expect-error WebLLM's types have loaded, and are not `any`.
({ processLogits: processor.processLogits }) satisfies webllm.LogitProcessor;

attachProcessor(new webllm.WebWorkerMLCEngineHandler(), { tokenCount: 100 });
attachProcessor(new webllm.ServiceWorkerMLCEngineHandler(), async (id) => ({ seed: id.length }));
connectProcessor(await webllm.CreateServiceWorkerMLCEngine('id'));
const remote = connectProcessor(await webllm.CreateWebWorkerMLCEngine(new Worker(''), 'id'));
await remote.begin({ chain: [{ type: 'minP', p: 0.1 }], seed: 1, prompt: [1], logprobs: 9 });
(await remote.takeLogprobs())[0].chain.logprob satisfies number;
// @ts-expect-error A prompt is token ids.
await remote.begin({ prompt: 'text' });

declare const generator3: v3.TextGenerationPipeline;
declare const generator4: v4.TextGenerationPipeline;
const wrapped3 = wrap(generator3, { chain: [{ type: 'entroP' }] });
const wrapped4 = wrap(generator4, { min_p: 0.1 });
wrapped3 satisfies v3.TextGenerationPipeline;
wrapped4 satisfies v4.TextGenerationPipeline;
await wrapped3('text', { temperature: 0.7, min_p: 0.1, onStep: ({ token }) => token.toFixed() });
(await wrapped4('text', { top_p: 0.9 }))[0].generated_text satisfies string;
(await wrapped4('text', { seed: 1, onStep: ({ text }) => text?.length }))[0].generated_text.trim();
(await wrapped4(['a', 'b'], { tries: true }))[1][0].generated_text satisfies string;
(await wrapped4([{ role: 'user', content: 'Hi' }], { min_p: 0.1 }))[0].generated_text.at(-1)?.role;
const model4 = wrap(generator4.model, { tokenizer: generator4.tokenizer });
await model4.generate({
  ...generator4.tokenizer('text'),
  allowed: async (reply, { index }) => new Int32Array([...reply, index]),
});
await wrap(generator3.model).generate({ ...generator3.tokenizer('text'), min_p: 0.1 });
declare const transcriber: v4.AutomaticSpeechRecognitionPipeline;
(await wrap(transcriber)(new Float32Array(), { seed: 1 })).text satisfies string;
// @ts-expect-error The stage lacks its p.
await wrapped3('text', { chain: [{ type: 'minP' }] });
// @ts-expect-error No such key.
wrap(generator4, { minp: 0.1 });
// @ts-expect-error The pipeline has to be awaited.
wrap(v4.pipeline('text-generation'));
