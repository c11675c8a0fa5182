// The command line of generate.js.
import { parseArgs } from 'node:util';
import { createSampler } from 'logit-sieve';
import { createVocabulary } from 'logit-sieve/text';
import { DEFAULT_MODEL } from '../tools/model/index.js';

const DEFAULT_PROMPT = 'Tell me a short story about a lighthouse.';
const DEFAULT_CHAIN = '[{"type":"entroP"},{"type":"temperature","value":0.7}]';
const DEFAULT_MAX_TOKENS = '200';

const USAGE = `Usage: npm run generate -- [PROMPT] [options]

  PROMPT, --prompt TEXT  the message to reply to (default "${DEFAULT_PROMPT}")
  --chain JSON           the stages (default ${DEFAULT_CHAIN})
  --seed N               a whole number; the same seed gives the same text (default random)
  --max-tokens N         the longest reply (default ${DEFAULT_MAX_TOKENS})
  --stop TEXT            ends the reply before this text; may be repeated
  --no-speculate         reads one token a pass
  --stats                prints the passes, and the guesses kept, to stderr
  --model ID|FOLDER      a hub id or a folder (default ${DEFAULT_MODEL})`;

/**
 * @param {string} option
 * @param {string} text
 */
function wholeNumber(option, text) {
  if (/^-?\d+$/.test(text) && Number.isSafeInteger(Number(text))) return Number(text);
  throw new Error(`${option} is '${text}'; it must be a whole number below 2^53`);
}

/** @param {string} json */
async function readChain(json) {
  try {
    const chain = JSON.parse(json.trim());
    if (!Array.isArray(chain)) throw new Error(`it must be a list, such as ${DEFAULT_CHAIN}`);
    // A trial with stand-ins for the model, so that a mistake shows before any download.
    const embeddings = { dim: 1, data: new Float32Array(1) };
    const vocabulary = createVocabulary([...Array(256).keys()].map((byte) => Uint8Array.of(byte)));
    (await createSampler({ chain, embeddings, vocabulary })).dispose();
    return chain;
  } catch (cause) {
    const problem = cause instanceof SyntaxError ? 'is not JSON' : 'is refused';
    throw new Error(`--chain ${problem}: ${/** @type {Error} */ (cause).message}`, { cause });
  }
}

export async function readOptions() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      prompt: { type: 'string' },
      chain: { type: 'string', default: DEFAULT_CHAIN },
      seed: { type: 'string' },
      'max-tokens': { type: 'string', default: DEFAULT_MAX_TOKENS },
      stop: { type: 'string', multiple: true, default: [] },
      'no-speculate': { type: 'boolean' },
      stats: { type: 'boolean' },
      model: { type: 'string', default: DEFAULT_MODEL },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (values.help) {
    console.log(USAGE);
    process.exit(0);
  }

  if (values.prompt !== undefined && positionals.length > 0) {
    throw new Error(`Got --prompt and also '${positionals.join(' ')}'; give one prompt, in quotes`);
  }
  const prompt = values.prompt ?? (positionals.length > 0 ? positionals.join(' ') : DEFAULT_PROMPT);
  if (prompt.trim() === '') throw new Error('The prompt is empty');
  const maxTokens = wholeNumber('--max-tokens', values['max-tokens']);
  if (maxTokens < 1) throw new Error(`--max-tokens is ${maxTokens}; it must be at least 1`);
  const seed = values.seed === undefined ? undefined : wholeNumber('--seed', values.seed);
  if (values.stop.includes('')) throw new Error('--stop is empty');
  return {
    prompt,
    chain: await readChain(values.chain),
    seed,
    maxTokens,
    stop: values.stop,
    speculate: !values['no-speculate'],
    showStats: values.stats,
    model: values.model,
  };
}
