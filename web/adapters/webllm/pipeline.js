// All that we read of WebLLM's LLMChatPipeline, which holds one loaded model. Its tokenizer and its
// logit processor are private fields, so each use of them is checked.
import { SieveError } from '../../core/errors.js';
import { spell } from '../../reply/spell.js';
import { createVocabulary } from '../../text/index.js';
import { Processor } from './processor.js';

/**
 * @typedef {Pick<Processor, 'processLogits' | 'processSampledToken' | 'resetState'>} LogitProcessor
 *
 * @typedef {object} Pipeline
 * @property {{ encode(text: string): Int32Array, decode(ids: Int32Array): string,
 *   getVocabSize(): number, idToToken(id: number): string }} tokenizer
 * @property {LogitProcessor} [logitProcessor]
 * @property {object} [artifact] Set for a model that has a manifest.
 * @property {() => any} getConversationObject
 * @property {() => string} getMessage The reply so far.
 * @property {() => boolean} stopped
 * @property {() => void} triggerStop
 * @property {number[]} outputIds The reply's tokens, which may begin with some of the template's.
 * @property {number[]} stopTokens
 * @property {string[]} stopStr
 * @property {number} filledKVCacheLength
 *
 * @typedef {{ vocab_size: number, active_vocab_size?: number,
 *   context_window_size?: number, tokenizer_files: string[] }} ChatConfig
 */

/** @param {string} what */
const unsupported = (what) =>
  new SieveError('UNSUPPORTED', `this version of WebLLM ${what}: use createProcessor instead`);

// WebLLM's tokenizer does not say which tokens were added to it, so their spellings must.
const ADDED = /^(?!<0x..>$)(<[^\s<>]*[a-zA-Z][^\s<>]*>|\[\/?[A-Z_]{3,}\])$/;
const SPECIAL = /^<([|｜].*[|｜]|\/?s|pad|unk|[be]os|(start|end)_of_turn)>$/;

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
  // A reply also ends at a template's stop string, which is often one token.
  const conversation = pipeline.getConversationObject();
  const stops = conversation.getStopStr().map((/** @type {string} */ text) => vocab.indexOf(text));
  const ends = [...conversation.getStopTokens(), ...stops].filter((id) => id in vocab);
  // An end token may have been added to the model, and not to its tokenizer.
  vocab.length = vocab.findLastIndex((spelling, id) => spelling || ends.includes(id)) + 1;
  // Older configs do not say how tokens are spelled, but every vocabulary can spell a space.
  const spaced = (/** @type {string} */ mark) => vocab.filter((token) => token[0] === mark).length;
  const decoder = spaced('Ġ') > spaced('▁') ? BYTE_LEVEL : SENTENCEPIECE;
  const added_tokens = vocab.flatMap((content, id) =>
    ADDED.test(content) ? { id, content, special: SPECIAL.test(content) } : [],
  );
  const tokenizerJson = { model: { vocab }, decoder, added_tokens };
  return createVocabulary(tokenizerJson, { endTokens: ends });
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
 * How many tokens WebLLM will draw before it cuts the reply off, once it has read the prompt.
 * @param {Pipeline} pipeline
 * @param {ChatConfig} config
 * @param {number} maxTokens
 */
export function roomIn({ outputIds, filledKVCacheLength }, config, maxTokens) {
  const { context_window_size: window = -1 } = config;
  const inWindow = window > 0 ? window - filledKVCacheLength + 1 : Infinity;
  return Math.min(maxTokens - outputIds.length, inWindow);
}

/**
 * Whether WebLLM's text will lack a space that opens the reply, as SentencePiece's does.
 * @param {Pipeline} pipeline
 * @param {import('../../core/types.js').Vocabulary} vocabulary
 */
export function dropsLeadingSpace({ outputIds, tokenizer }, vocabulary) {
  const space = Int32Array.from(spell(vocabulary, Uint8Array.of(0x20)));
  return outputIds.length === 0 && tokenizer.decode(space) === '';
}

/**
 * Edits the text that WebLLM gives out, in a stream and at the end.
 * @param {Pipeline} pipeline
 * @param {(message: string) => string} edit
 */
export function editMessages(pipeline, edit) {
  const getMessage = pipeline.getMessage.bind(pipeline);
  pipeline.getMessage = () => edit(getMessage());
}

/**
 * Runs one of WebLLM's steps with our draw as its logit processor, after any of the app's own.
 * @param {Pipeline} pipeline
 * @param {{ force(logits: Float32Array): Float32Array, settle(token: number): void }} choice
 * @param {() => Promise<void>} step
 */
export async function hookStep(pipeline, choice, step) {
  const own = pipeline.logitProcessor;
  if (own instanceof Processor) {
    const message = 'withSampling replaces createProcessor and attachProcessor: use only one';
    throw new SieveError('BAD_STATE', message);
  }
  let settled = false;
  pipeline.logitProcessor = {
    processLogits: (logits) => choice.force(own ? own.processLogits(logits) : logits),
    processSampledToken(token) {
      choice.settle(token);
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
