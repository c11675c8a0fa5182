// All that we read of WebLLM's LLMChatPipeline, which holds one loaded model. Its tokenizer and its
// logit processor are private fields, so each use of them is checked.
import { SieveError } from '../../core/errors.js';
import { createVocabulary } from '../../text/index.js';
import { Processor } from './processor.js';

/**
 * @typedef {Pick<Processor, 'processLogits' | 'processSampledToken' | 'resetState'>} LogitProcessor
 *
 * @typedef {object} Pipeline
 * @property {{ encode(text: string): Int32Array, getVocabSize(): number, idToToken(id: number): string }} tokenizer
 * @property {LogitProcessor} [logitProcessor]
 * @property {object} [artifact] Set for a model that has a manifest.
 * @property {() => any} getConversationObject
 *
 * @typedef {import('./types.js').Settings & { vocab_size: number, active_vocab_size?: number,
 *   context_window_size?: number, tokenizer_files: string[] }} ChatConfig
 */

/** @param {string} what */
const unsupported = (what) =>
  new SieveError('UNSUPPORTED', `this version of WebLLM ${what}: use createProcessor instead`);

/** @type {(pipeline: Pipeline) => number[]} */
export const endTokensOf = (pipeline) => pipeline.getConversationObject().getStopTokens();

const BYTE_LEVEL = { type: 'ByteLevel' };
const SENTENCEPIECE = {
  type: 'Sequence',
  decoders: [{ type: 'Metaspace' }, { type: 'ByteFallback' }],
};

/**
 * The tokens that the model can emit. The rest of its row is padding.
 * @param {Pipeline} pipeline
 * @param {ChatConfig} config
 */
export function vocabularyOf(pipeline, config) {
  const { tokenizer } = pipeline;
  if (typeof tokenizer?.idToToken !== 'function') throw unsupported('hides its tokenizer');
  // A tokenizer.json may skip ids, and then has some beyond its count. SentencePiece skips none,
  // and must not be asked for more.
  const known = config.tokenizer_files.includes('tokenizer.json')
    ? config.vocab_size
    : tokenizer.getVocabSize();
  // WebLLM's softmax gives nothing to the ids from `active_vocab_size` on.
  const length = Math.min(config.vocab_size, config.active_vocab_size ?? Infinity);
  const vocab = Array.from({ length }, (_, id) => (id < known ? tokenizer.idToToken(id) : ''));
  // An end token may have been added to the model, and not to its tokenizer.
  const ends = endTokensOf(pipeline);
  vocab.length = vocab.findLastIndex((spelling, id) => spelling || ends.includes(id)) + 1;
  // Older configs do not say how tokens are spelled, but every vocabulary can spell a space.
  const spaced = (/** @type {string} */ mark) => vocab.filter((token) => token[0] === mark).length;
  const decoder = spaced('Ġ') > spaced('▁') ? BYTE_LEVEL : SENTENCEPIECE;
  return createVocabulary({ model: { vocab }, decoder });
}

/**
 * The text tokens of the whole conversation, even where WebLLM reads only its last round. It is
 * whole only once WebLLM has begun the reply.
 * @param {Pipeline} pipeline
 * @param {ChatConfig} config
 * @returns {number[]}
 */
export function promptOf(pipeline, config) {
  const conversation = pipeline.getConversationObject();
  /** @param {unknown[]} parts texts, images and sounds */
  const encode = (parts) =>
    parts
      .flat()
      .flatMap((part) => (typeof part === 'string' ? [...pipeline.tokenizer.encode(part)] : []));
  if (conversation.isTextCompletion) return encode(conversation.getPromptArrayTextCompletion());
  const parts = pipeline.artifact
    ? conversation.getArtifactPromptSegments()
    : conversation.getPromptArray(config);
  return [...(conversation.config.system_prefix_token_ids ?? []), ...encode(parts)];
}

/**
 * Runs one of WebLLM's steps with our draw as its logit processor, after any of the app's own.
 * @param {Pipeline} pipeline
 * @param {Pick<import('./draws.js').Draws, 'force' | 'settle'>} draws
 * @param {() => Promise<void>} step
 */
export async function hookStep(pipeline, draws, step) {
  const own = pipeline.logitProcessor;
  if (own instanceof Processor) {
    const message = 'withSampling replaces createProcessor and attachProcessor: use only one';
    throw new SieveError('BAD_STATE', message);
  }
  let settled = false;
  pipeline.logitProcessor = {
    processLogits: (logits) => draws.force(own ? own.processLogits(logits) : logits),
    processSampledToken(token) {
      draws.settle(token);
      settled = true;
      own?.processSampledToken(token);
    },
    resetState: () => own?.resetState(),
  };
  try {
    await step();
  } finally {
    pipeline.logitProcessor = own;
  }
  if (!settled) throw unsupported('drew a token without its logit processor');
}
