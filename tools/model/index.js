// A language model for the examples, tools and tests: its files, tokenizer and decoder.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { AutoTokenizer } from '@huggingface/transformers';
import { createDecoder } from './decoder.js';
import { ensureModel, ONNX_FILES } from './ensure.js';

export { selectRows } from './decoder.js';
export { modelEmbeddings, usesEmbeddings } from './embeddings.js';
export { DEFAULT_MODEL, ensureModel, ensureTokenizer } from './ensure.js';

/** @param {string} path */
function readJson(path) {
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch (cause) {
    throw new Error(`Could not read ${path}: ${/** @type {Error} */ (cause).message}`, { cause });
  }
}

/**
 * @param {object} [options]
 * @param {string} [options.model] a folder or a hub id
 * @param {import('./ensure.js').Dtype} [options.dtype]
 * @param {number} [options.threads]
 */
export async function loadModel({ model, dtype = 'fp32', threads } = {}) {
  const folder = await ensureModel({ model, dtypes: [dtype] });
  const config = readJson(join(folder, 'config.json'));
  const generationFile = join(folder, 'generation_config.json');
  const generation = existsSync(generationFile) ? readJson(generationFile) : {};
  const tokenizer = await AutoTokenizer.from_pretrained(folder, { local_files_only: true });
  const templateFile = join(folder, 'chat_template.jinja');
  if (existsSync(templateFile)) tokenizer.chat_template = readFileSync(templateFile, 'utf8');
  const lastToken = [...tokenizer.get_vocab().values()].reduce((a, b) => Math.max(a, b));

  return {
    ...(await createDecoder(join(folder, ONNX_FILES[dtype]), { threads })),
    folder,
    tokenizer,
    /** @type {number} */
    vocabSize: config.vocab_size,
    /** Ids from here on only pad a row of logits. */
    tokenCount: Math.min(lastToken + 1, config.vocab_size),
    /** @type {number} */
    contextLength: config.max_position_embeddings ?? config.n_positions ?? Infinity,
    /** @type {number[]} the tokens that end a reply */
    stopIds: [generation.eos_token_id ?? config.eos_token_id ?? []].flat(),

    /**
     * The tokens of a user's message and the opening of the reply. A model with no chat template
     * just continues the text.
     * @param {string} message
     * @param {string} [replyStart] text that the reply begins with
     * @returns {number[]}
     */
    chatIds(message, replyStart = '') {
      if (!tokenizer.chat_template) return tokenizer.encode(message + replyStart);
      const chat = tokenizer.apply_chat_template([{ role: 'user', content: message }], {
        add_generation_prompt: true,
        tokenize: false,
      });
      return tokenizer.encode(chat + replyStart, { add_special_tokens: false });
    },
  };
}

/** @typedef {Awaited<ReturnType<typeof loadModel>>} Model */
/** @typedef {import('./decoder.js').Batch} Batch */
