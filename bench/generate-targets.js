// node bench/generate-targets.js [--write]; see docs/models.md.
// What batches and a grammar's forced text save, each beside the plain way in the same run.
import { readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { pipeline } from '@huggingface/transformers';
import { median } from 'd3';
import { choose, complete, generate, transformersModel } from 'logit-sieve/generate';
import { formatTable } from '../tools/eval/table.js';
import { ensureModel } from '../tools/model/ensure.js';
import { fillTables } from '../tools/study/tables.js';
import { relay } from './generate-relay.js';
import { EXTRACTIONS, LABELS, QUESTIONS, TICKETS, TOOL_CALLS } from './generate-tasks.js';

/** @import { ReadyModel } from 'logit-sieve/generate' */
/** @import { Lane } from './generate-relay.js' */

const TRIES = 8;
const SHORT = { maxTokens: 16, temperature: 1, do_sample: true };

const { values } = parseArgs({ options: { write: { type: 'boolean' } } });
const generator = await pipeline('text-generation', await ensureModel({ dtypes: ['fp32'] }), {
  dtype: 'fp32',
  session_options: { intraOpNumThreads: 1 },
});
const [model, other] = [transformersModel(generator), transformersModel(generator)];

/** @param {string} content */
const chat = (content) => [{ role: 'user', content }];

/**
 * The time of an action that starts with an empty cache.
 * @param {() => Promise<unknown>} action
 */
async function timeOf(action) {
  await model.dispose();
  const began = performance.now();
  await action();
  return performance.now() - began;
}

/**
 * The plain way runs before and after, so that a drift in the machine's speed cancels.
 * @param {() => Promise<unknown>} ours
 * @param {() => Promise<unknown>} plain
 */
async function timeRatio(ours, plain) {
  const [before, ms, after] = [await timeOf(plain), await timeOf(ours), await timeOf(plain)];
  return (2 * ms) / (before + after);
}

/** @param {string} question */
function tries(question) {
  const request = { ...SHORT, prompt: chat(question) };
  // The calls share the cache of their prompt too.
  async function calls() {
    for (let seed = 0; seed < TRIES; seed++) await complete(model, { ...request, seed });
  }
  return timeRatio(() => complete(model, { ...request, seed: 1, n: TRIES }), calls);
}

/** @param {string} ticket */
function labels(ticket) {
  const prompt = chat(`Label this message as one of: ${LABELS.join(', ')}.\n\n${ticket}`);
  const readPrompt = () => model.read(model.encode(prompt), 1);
  return timeRatio(() => choose(model, { prompt, choices: LABELS }), readPrompt);
}

/** @param {{ content: string, schema: object }} task */
async function schemaSpeedup({ content, schema }) {
  /** @type {(model: ReadyModel, speculate: boolean) => (lane: Lane) => Promise<number>} */
  const msPerToken = (model, speculate) => async (lane) => {
    let [tokens, promptMs] = [0, 0];
    const onPass = () => void (promptMs ||= lane.ms());
    const request = { prompt: chat(content), schema, temperature: 0, maxTokens: 120 };
    for await (const piece of generate(model, { ...request, speculate, onPass })) {
      await lane.handOver((tokens += piece.tokens.length));
    }
    return (lane.ms() - promptMs) / (tokens - 1);
  };
  const [guessing, plain] = await relay([msPerToken(model, true), msPerToken(other, false)]);
  return plain / guessing;
}

/**
 * @template T
 * @param {T[]} cases
 * @param {(input: T) => Promise<number>} measure
 */
async function medianOf(cases, measure) {
  const ratios = [];
  for (const input of cases) ratios.push(await measure(input));
  const [middle, least, most] = [median(ratios) ?? NaN, Math.min(...ratios), Math.max(...ratios)];
  return `${middle.toFixed(2)}× (${least.toFixed(2)}–${most.toFixed(2)})`;
}

// These compile the grammar module and find out what the graph can do.
await labels(TICKETS[0]);
await schemaSpeedup(EXTRACTIONS[0]);

const table = formatTable([
  ['measure', 'beside', 'ratio'],
  [`time of ${TRIES} tries of 16 tokens`, `${TRIES} calls`, await medianOf(QUESTIONS, tries)],
  [
    'time of `choose` among 10 labels',
    'reading the prompt',
    await medianOf([...TICKETS, ...TICKETS], labels),
  ],
  ['tokens a second, extraction', 'no guesses', await medianOf(EXTRACTIONS, schemaSpeedup)],
  ['tokens a second, tool calls', 'no guesses', await medianOf(TOOL_CALLS, schemaSpeedup)],
]);
console.log(table);
const page = new URL('../docs/models.md', import.meta.url);
if (values.write) writeFileSync(page, fillTables(readFileSync(page, 'utf8'), { targets: table }));
await generator.dispose();
