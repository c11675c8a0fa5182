// node bench/grammar.js SCHEMAS.jsonl[.gz] [--count 40] [--rounds 3] [--no-xgrammar]
// Times masks beside llguidance and web-xgrammar; see docs/grammar.md. A line of the file is
// { schema, tests: [{ valid, text }] }.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { formatTable } from '../tools/eval/table.js';
import { DEFAULT_MODEL, ensureTokenizer } from '../tools/model/ensure.js';
import { engineFor } from '../web/grammar/engine.js';
import { createVocabulary } from '../web/text/index.js';
import { figure } from './figures.js';
import { runLlguidance, sieveTimer, xgrammarTimer } from './grammar-engines.js';

/** @import { Case, Timer, Times } from './grammar-engines.js' */

/** In both tokenizers. */
const END_TOKEN = 2;

/** @param {string} model */
const tokenizerOf = async (model) =>
  JSON.parse(readFileSync(join(await ensureTokenizer(model), 'tokenizer.json'), 'utf8'));

/** XLM-R's pieces. The rarest give way to byte tokens, which the peers need and chat models have. */
async function largeTokenizer() {
  const json = await tokenizerOf('FacebookAI/xlm-roberta-base');
  const hex = (/** @type {number} */ byte) => byte.toString(16).toUpperCase().padStart(2, '0');
  json.model.vocab.splice(
    -257,
    256,
    ...Array.from({ length: 256 }, (_, b) => [`<0x${hex(b)}>`, -30]),
  );
  const replace = (/** @type {string} */ String, /** @type {string} */ content) => ({
    type: 'Replace',
    pattern: { String },
    content,
  });
  return {
    ...json,
    model: { ...json.model, byte_fallback: true },
    normalizer: replace(' ', '▁'),
    pre_tokenizer: null,
    decoder: {
      type: 'Sequence',
      decoders: [replace('▁', ' '), { type: 'ByteFallback' }, { type: 'Fuse' }],
    },
  };
}

/** @type {(path: string, count: number) => Case[]} Evenly spaced, each with its first valid text. */
function casesIn(path, count) {
  const file = readFileSync(path);
  const lines = String(path.endsWith('.gz') ? gunzipSync(file) : file)
    .trim()
    .split('\n');
  const cases = lines.flatMap((line) => {
    const { schema, tests } = JSON.parse(line);
    const text = tests.find((/** @type {{ valid: boolean }} */ { valid }) => valid)?.text;
    return text ? [{ schema, text }] : [];
  });
  const stride = Math.max(1, cases.length / count);
  return cases.filter((_, i) => Math.floor(i / stride) > Math.floor((i - 1) / stride));
}

/** @type {(timer: Timer, cases: Case[], tokens: number[][], rounds: number) => Promise<Times[][]>} */
async function timeRounds(timer, cases, tokens, rounds) {
  /** @type {Times[][]} */
  const results = Array.from({ length: rounds }, () => []);
  for (const round of results) {
    for (const [i, { schema }] of cases.entries()) round.push(await timer(schema, tokens[i]));
  }
  return results;
}

/** @type {(rounds: Times[][]) => Times[]} Every round makes its grammars anew, so none finds a mask ready. */
const leastOf = (rounds) =>
  rounds[0].map(
    (times, i) =>
      times && times.map((_, j) => Math.min(...rounds.map((round) => round[i]?.[j] ?? Infinity))),
  );

/** @type {(values: number[], scale: number) => string} */
function summary(values, scale) {
  const sorted = Float64Array.from(values).sort();
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const [median, p99] = [0.5, 0.99].map((share) => sorted[Math.floor(share * sorted.length)]);
  return [median, mean, p99].map((value) => figure(scale * value)).join(' / ');
}

const { values, positionals } = parseArgs({
  options: {
    count: { type: 'string', default: '40' },
    rounds: { type: 'string', default: '3' },
    'no-xgrammar': { type: 'boolean' },
  },
  allowPositionals: true,
});
if (positionals.length !== 1) {
  console.error(
    'Usage: node bench/grammar.js SCHEMAS.jsonl[.gz] [--count N] [--rounds N] [--no-xgrammar]',
  );
  process.exit(2);
}
const cases = casesIn(positionals[0], Number(values.count));
const rounds = Number(values.rounds);

for (const tokenizer of [await tokenizerOf(DEFAULT_MODEL), await largeTokenizer()]) {
  const vocabulary = createVocabulary(tokenizer, { endTokens: [END_TOKEN] });
  const peer = runLlguidance({ tokenizer, endToken: END_TOKEN, cases, rounds });
  /** @type {[string, () => Promise<Timer>, number][]} */
  const timers = [
    ['logit-sieve', () => sieveTimer(vocabulary), rounds],
    ['with maxTokens', () => sieveTimer(vocabulary, 100_000), rounds],
  ];
  if (!values['no-xgrammar'])
    timers.push(['web-xgrammar', () => xgrammarTimer(tokenizer, END_TOKEN), 1]);

  const results = [{ name: 'llguidance, native', setUp: peer.setUp, times: leastOf(peer.rounds) }];
  for (const [name, create, count] of timers) {
    const start = performance.now();
    const timer = await create();
    const setUp = performance.now() - start;
    results.push({
      name,
      setUp,
      times: leastOf(await timeRounds(timer, cases, peer.tokens, count)),
    });
  }

  const shared = [...cases.keys()].filter((i) => results.every(({ times }) => times[i]));
  const { indexBytes } = await engineFor(vocabulary);
  console.log(
    `${vocabulary.size} tokens, on the ${shared.length} of ${cases.length} schemas that all engines take.`,
    `Our index has ${figure(indexBytes / vocabulary.size)} bytes a token. Median / mean / 99%:`,
  );
  const rows = results.map(({ name, setUp, times }) => {
    const replies = shared.map((i) => times[i] ?? []);
    const [first, later] = [
      replies.map(([time]) => time),
      replies.flatMap((reply) => reply.slice(1)),
    ];
    return [name, figure(setUp), summary(first, 1), summary(later, 1000)];
  });
  console.log(
    `${formatTable([['engine', 'set-up, ms', 'first mask, ms', 'a token, µs'], ...rows])}\n`,
  );
}
