// A language model for the examples, tools and tests: one for `generate`, with its files and tokenizer.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { AutoModelForCausalLM, AutoTokenizer } from '@huggingface/transformers';
import { transformersModel } from 'logit-sieve/generate';
import { ensureModel, ONNX_FILES } from './ensure.js';

export { modelEmbeddings, usesEmbeddings } from './embeddings.js';
export { DEFAULT_MODEL, ensureModel, ensureTokenizer } from './ensure.js';
export { rowsAfter } from './rows.js';

/**
 * @param {string | undefined} model
 * @param {import('./ensure.js').Dtype} dtype
 */
async function findGraph(model, dtype) {
  // Optimum's exporter writes the graph beside the configuration.
  const beside = ONNX_FILES[dtype]?.replace('onnx/', '');
  const isIn = (/** @type {string} */ file) => existsSync(join(model ?? '', file));
  if (model && beside && isIn(beside) && !isIn(ONNX_FILES[dtype])) {
    return { folder: resolve(model), graph: beside };
  }
  return { folder: await ensureModel({ model, dtypes: [dtype] }), graph: ONNX_FILES[dtype] };
}

/**
 * @param {object} [options]
 * @param {string} [options.model] a folder or a hub id
 * @param {import('./ensure.js').Dtype} [options.dtype]
 * @param {number} [options.threads] by default, one for each core
 */
export async function loadModel({ model: source, dtype = 'fp32', threads = 0 } = {}) {
  const { folder, graph } = await findGraph(source, dtype);
  const tokenizer = await AutoTokenizer.from_pretrained(folder, { local_files_only: true });
  const templateFile = join(folder, 'chat_template.jinja');
  if (existsSync(templateFile)) tokenizer.chat_template = readFileSync(templateFile, 'utf8');
  const runtime = await AutoModelForCausalLM.from_pretrained(folder, {
    local_files_only: true,
    dtype,
    subfolder: dirname(graph),
    session_options: {
      intraOpNumThreads: threads,
      // Spinning threads starve the sampler, and each other on a busy machine.
      extra: { session: { intra_op: { allow_spinning: '0' } } },
    },
  });
  const model = transformersModel({ model: runtime, tokenizer });
  /** @type {any} */
  const config = runtime.config;
  /** @type {number} */
  const vocabSize = config.vocab_size ?? config.text_config.vocab_size;

  return Object.assign(model, {
    folder,
    /** The ONNX file, within the folder. */
    graph,
    tokenizer,
    vocabSize,
    /** Ids from here on only pad a row of logits. */
    tokenCount: Math.min(model.vocabulary.size, vocabSize),

    /**
     * The tokens of a user's message and the opening of the reply. A model with no chat template
     * just continues the text.
     * @param {string} message
     * @param {string} [replyStart] text that the reply begins with
     * @param {Record<string, unknown>} [template] further arguments of the chat template
     * @returns {number[]}
     */
    chatIds(message, replyStart = '', template = {}) {
      if (!tokenizer.chat_template) return tokenizer.encode(message + replyStart);
      const chat = tokenizer.apply_chat_template([{ role: 'user', content: message }], {
        ...template,
        add_generation_prompt: true,
        tokenize: false,
      });
      return tokenizer.encode(chat + replyStart, { add_special_tokens: false });
    },

    /** Frees the runtime's model, where `dispose` frees only the cache. */
    release: () => runtime.dispose(),
  });
}

/** @typedef {Awaited<ReturnType<typeof loadModel>>} Model */
