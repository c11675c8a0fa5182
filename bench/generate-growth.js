// The loop's own work for a token, on a model that costs nothing, as the text grows:
// node bench/generate-growth.js
import { generate } from 'logit-sieve/generate';
import { createVocabulary } from 'logit-sieve/text';

const SIZE = 1000;
const LENGTHS = [8000, 32_000, 100_000];
const TIMED_TOKENS = 2000;
const ROUNDS = 3;

const words = Array.from({ length: SIZE }, (_, id) => (id === 0 ? '<end>' : ` w${id}x`));
const vocabulary = createVocabulary(words, { endTokens: [0] });
const row = Float32Array.from(words, (_, id) => (id === 0 ? -99 : -id / 50));
const model = {
  vocabulary,
  read: (/** @type {unknown} */ _, count = 1) => Array(count).fill(row),
  rewind() {},
};

const REQUESTS = {
  plain: {},
  'bans and a stop string': {
    banned_strings: ['w1x w2x', 'w3x w4x w5x'],
    stop: ' w7x w7x w7x w7x w7x',
  },
  'a pattern': { regex: /( w\d+x)*/ },
};

/**
 * Microseconds of CPU time for a token, at the end of a text of this length.
 * @param {object} request
 * @param {number} length
 * @param {'prompt' | 'resume'} key what the text is
 */
async function cost(request, length, key) {
  const text = Array.from({ length }, () => 100 + Math.floor(Math.random() * 100));
  const options = { ...request, prompt: [1], [key]: text, maxTokens: TIMED_TOKENS + 100 };
  let [count, start] = [0, process.cpuUsage()];
  for await (const { tokens } of generate(model, options)) {
    if (count < 100) start = process.cpuUsage();
    count += tokens.length;
  }
  const { user, system } = process.cpuUsage(start);
  return (user + system) / TIMED_TOKENS;
}

console.log(`| µs a token | ${LENGTHS.join(' | ')} | last ÷ first |`);
console.log(`| --- |${' --- |'.repeat(LENGTHS.length + 1)}`);
for (const [name, request] of Object.entries(REQUESTS)) {
  for (const key of /** @type {const} */ (['prompt', 'resume'])) {
    /** @type {number[][]} */
    const costs = LENGTHS.map(() => []);
    for (let round = 0; round < ROUNDS; round++) {
      for (const [i, length] of LENGTHS.entries()) costs[i].push(await cost(request, length, key));
    }
    const medians = costs.map((all) => all.sort((a, b) => a - b)[ROUNDS >> 1]);
    const ratio = (medians[LENGTHS.length - 1] / medians[0]).toFixed(2);
    const kind = key === 'prompt' ? 'prompt' : 'reply';
    console.log(`| ${name}, long ${kind} | ${medians.map(Math.round).join(' | ')} | ${ratio} |`);
  }
}
