// The installed WebLLM, whose engine, pipeline, tokenizer and grammar matcher run as they are. Its
// GPU runtime and downloads are stood in for, and every model answers with recorded logits.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { recordedRows } from '../../recorded/index.js';
import { byteLevelTokens, END_OF_TURN } from './byte-level.js';
import { standIn } from './webllm-gpu.js';

export const MODEL = 'SmolLM2-135M-Instruct-q0f32-MLC';
/** Its rows end in padding ids, whose logits are higher than any token's. */
export const PADDED_MODEL = 'Qwen2.5-0.5B-Instruct-q4f32_1-MLC';
/** As PADDED_MODEL, but its config has an `active_vocab_size`, which is ACTIVE_COUNT. */
export const ACTIVE_MODEL = 'Qwen3-0.6B-q4f32_1-MLC';

/** Every byte and the commonest words. The float64 reference is slow on a whole vocabulary. */
export const TOKEN_COUNT = 4096;
const tokens = byteLevelTokens().slice(0, TOKEN_COUNT);
export const ACTIVE_COUNT = TOKEN_COUNT - 100;
const PADDING = 40;

const OPEN_ENDED = ['story-opening', 'story-name', 'story-size', 'chat-word'];
const ROWS = recordedRows().filter(({ name }) => OPEN_ENDED.includes(name));

/** What MODEL outputs at a position of any reply. */
export const rowAt = (position) => ROWS[position % ROWS.length].logits.subarray(0, TOKEN_COUNT);

function paddedRowAt(position) {
  const row = new Float32Array(TOKEN_COUNT + PADDING).fill(100);
  row.set(rowAt(position));
  return row;
}

const isPadded = (url) => url.includes('Qwen');

const chatConfig = (url) => ({
  active_vocab_size: url.includes('Qwen3') ? ACTIVE_COUNT : undefined,
  vocab_size: TOKEN_COUNT + (isPadded(url) ? PADDING : 0),
  tokenizer_files: ['tokenizer.json'],
  tokenizer_info: { token_postproc_method: 'byte_level', prepend_space_in_encode: false },
  context_window_size: 4096,
  sliding_window_size: -1,
  temperature: 0.7,
  top_p: 0.8,
  repetition_penalty: 1.1,
  frequency_penalty: 0,
  presence_penalty: 0,
  conv_template: {
    system_template: '{system_message}',
    system_message: '',
    roles: { user: 'user', assistant: 'assistant' },
    seps: ['\n'],
    stop_str: [],
    stop_token_ids: [END_OF_TURN],
  },
});

const BYTE_LEVEL = { type: 'ByteLevel', add_prefix_space: false, trim_offsets: false };

const tokenizer = () => ({
  pre_tokenizer: BYTE_LEVEL,
  decoder: BYTE_LEVEL,
  model: { type: 'BPE', vocab: Object.fromEntries(tokens.map((t, id) => [t, id])), merges: [] },
});

/** Models by their ids, which tests may add to. Any other is made up from its address. */
export const customModels = new Map();

export function modelAt(url) {
  const custom = [...customModels].find(([id]) => url.includes(id.replace(/-q\d.*/, '')));
  return (
    custom?.[1] ?? {
      config: chatConfig(url),
      tokenizer: tokenizer(),
      rowAt: isPadded(url) ? paddedRowAt : rowAt,
    }
  );
}

const require = createRequire(import.meta.url);
const path = require.resolve('@mlc-ai/web-llm');

/** WebLLM's bundle keeps tvmjs to itself. This is its source, with that exported too. */
export function sourceWithRuntime() {
  const source = readFileSync(path, 'utf8');
  const [, tvmjs] = source.match(/ ([\w$]+)\.createPolyfillWASI\(\), this\.logger/);
  return `${source}\nexport { ${tvmjs} as tvmjs };`;
}

async function importWithRuntime() {
  Object.assign(globalThis, {
    createRequire,
    require,
    __filename: path,
    __dirname: dirname(path),
    location: pathToFileURL(path),
  });
  const folder = mkdtempSync(join(tmpdir(), 'logit-sieve-webllm-'));
  try {
    const copy = join(folder, 'web-llm.mjs');
    writeFileSync(copy, sourceWithRuntime());
    return await import(pathToFileURL(copy));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const webllm = await importWithRuntime();
standIn(webllm.tvmjs, modelAt);

/**
 * An engine whose model answers with `rowAt(position)`, as `{ id: logit }`. The rows come from a
 * logit processor, such as an app may have of its own.
 */
export function engineWithRows(rowAt, chatOpts) {
  let position = 0;
  const own = {
    processLogits: (row) => Object.assign(row.fill(-1e30), rowAt(position)),
    processSampledToken: () => position++,
    resetState: () => (position = 0),
  };
  const logitProcessorRegistry = new Map([[MODEL, own]]);
  return webllm.CreateMLCEngine(MODEL, { logitProcessorRegistry, logLevel: 'ERROR' }, chatOpts);
}
