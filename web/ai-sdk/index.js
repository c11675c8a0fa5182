// A language model for Vercel's AI SDK, on the generation loop.
import { checkObject } from '../core/checks.js';
import { SieveError } from '../core/errors.js';
import { checkModel, jobOf } from '../generate/job.js';
import { piecesOf } from '../generate/loop.js';
import { messagesOf } from './messages.js';

/** @import { LanguageModelV3, LanguageModelV3CallOptions, LanguageModelV3Content, LanguageModelV3StreamPart } from '@ai-sdk/provider' */
/** @import { Job } from '../generate/job.js' */
/** @import { GenerateOptions, Model, Piece } from '../generate/types.js' */

/** @typedef {Omit<GenerateOptions, 'prompt' | 'n' | 'resume'> & { modelId?: string }} LanguageModelOptions */

/** The name under which a call's `providerOptions` hold further keys of a request. */
const PROVIDER = 'logit-sieve';

/** @param {LanguageModelV3CallOptions} call */
function toolKeysOf({ tools, toolChoice }) {
  return {
    tools: tools?.map((tool) => {
      if (tool.type === 'function') return tool;
      throw new SieveError('UNSUPPORTED', `${tool.id} is another provider's own tool`);
    }),
    tool_choice:
      toolChoice?.type === 'tool' ? { function: { name: toolChoice.toolName } } : toolChoice?.type,
  };
}

/**
 * @param {Model} model
 * @param {object} defaults
 * @param {LanguageModelV3CallOptions} call
 */
function jobOfCall(model, defaults, call) {
  const { temperature, topP, topK, presencePenalty, frequencyPenalty, seed, responseFormat } = call;
  const request = {
    ...{ temperature, topP, topK, presencePenalty, frequencyPenalty, seed },
    ...toolKeysOf(call),
    prompt: messagesOf(call),
    signal: call.abortSignal,
    maxTokens: call.maxOutputTokens,
    stop: call.stopSequences,
    schema: responseFormat?.type === 'json' ? (responseFormat.schema ?? { type: 'object' }) : null,
  };
  const job = jobOf(model, request, 'generate', [defaults, call.providerOptions?.[PROVIDER] ?? {}]);
  if (job.n > 1) throw new SieveError('UNSUPPORTED', 'the AI SDK takes one reply, so n must be 1');
  return job;
}

/**
 * @param {Job} job
 * @param {Piece} last
 * @param {{ total: number, reasoning: number }} written tokens
 * @returns {Extract<LanguageModelV3StreamPart, { type: 'finish' }>}
 */
function finishOf({ prompt }, { finish, stats, toolCalls, wasLimited }, { total, reasoning }) {
  const unified = toolCalls?.length ? 'tool-calls' : finish === 'length' ? 'length' : 'stop';
  return {
    type: 'finish',
    finishReason: { unified, raw: finish },
    usage: {
      inputTokens: {
        total: prompt.length,
        noCache: prompt.length - stats.reused,
        cacheRead: stats.reused,
        cacheWrite: undefined,
      },
      outputTokens: { total, text: total - reasoning, reasoning },
    },
    providerMetadata: { [PROVIDER]: { stats: { ...stats }, wasLimited: wasLimited ?? false } },
  };
}

/**
 * @param {Job} job
 * @returns {AsyncGenerator<LanguageModelV3StreamPart, void, undefined>}
 */
async function* partsOf(job) {
  const written = { total: 0, reasoning: 0 };
  /** @type {{ kind: 'reasoning' | 'text', id: string } | undefined} */
  let block;
  yield { type: 'stream-start', warnings: [] };
  for await (const piece of piecesOf(job)) {
    if (piece.finish === 'abort') throw job.signal?.reason;
    written.total += piece.tokens.length;
    if (piece.reasoning) written.reasoning += piece.tokens.length;
    const deltas = { reasoning: piece.reasoning, text: piece.answer };
    for (const kind of /** @type {const} */ (['reasoning', 'text'])) {
      if (!deltas[kind]) continue;
      if (block?.kind !== kind) {
        if (block) yield { type: `${block.kind}-end`, id: block.id };
        block = { kind, id: `${kind}-${written.total}` };
        yield { type: `${kind}-start`, id: block.id };
      }
      yield { type: `${kind}-delta`, id: block.id, delta: deltas[kind] };
    }
    if (!piece.finish) continue;
    if (block) yield { type: `${block.kind}-end`, id: block.id };
    for (const { id, name, arguments: input } of piece.toolCalls ?? []) {
      yield { type: 'tool-call', toolCallId: id, toolName: name, input: JSON.stringify(input) };
    }
    yield finishOf(job, piece, written);
  }
}

/**
 * A model for `generateText` and `streamText`.
 * @param {Model} model
 * @param {LanguageModelOptions} [options] Keys of a request, as defaults for every call.
 * @returns {LanguageModelV3}
 */
export function languageModel(model, options = {}) {
  checkModel('model', model);
  checkObject('options', options);
  const { modelId = 'local', ...defaults } = options;
  return {
    specificationVersion: 'v3',
    provider: PROVIDER,
    modelId,
    // The SDK downloads a file whose URL the model does not take, and any file is refused here.
    supportedUrls: { '*/*': [/^/] },

    async doGenerate(call) {
      /** @type {LanguageModelV3Content[]} */
      const content = [];
      for await (const part of partsOf(jobOfCall(model, defaults, call))) {
        if (part.type === 'text-start') content.push({ type: 'text', text: '' });
        if (part.type === 'reasoning-start') content.push({ type: 'reasoning', text: '' });
        const block = content.at(-1);
        if ('delta' in part && block && 'text' in block) block.text += part.delta;
        if (part.type === 'tool-call') content.push(part);
        if (part.type === 'finish') return { ...part, content, warnings: [] };
      }
      throw new SieveError('BAD_STATE', 'the reply ended without its last piece');
    },

    async doStream(call) {
      const parts = partsOf(jobOfCall(model, defaults, call));
      const stream = new ReadableStream({
        async pull(controller) {
          const { done, value } = await parts.next();
          if (done) controller.close();
          else controller.enqueue(value);
        },
        cancel: async () => void (await parts.return()),
      });
      return { stream };
    },
  };
}
