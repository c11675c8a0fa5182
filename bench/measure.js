// Times contenders against each other, in Node or a browser.
import { plainSampler } from './plain-js.js';
import { embeddings, halvesOf } from './rows.js';

/** @import { Case } from './cases.js' */
/** @import { Step } from './rows.js' */
/** @typedef {typeof import('logit-sieve')} Library */

/**
 * A contender makes one pass over the steps, and gives each one's time in microseconds. Every pass
 * does the same work.
 * @typedef {() => number[] | Promise<number[]>} Contender
 * @typedef {{ mean: number, median: number, p99: number, worst: number }} Summary
 * @typedef {Record<string, Summary>} Results by contender
 */

/** A slow contender sits out the remaining rounds once it has had this many milliseconds. */
const PATIENCE = 1500;
const WARM_UP = 100;

/**
 * @template T
 * @param {T[]} steps
 * @param {(step: T, index: number) => unknown} prepare not timed
 * @param {() => unknown} call
 * @param {number} [batch] calls to a timing, for a coarse timer
 */
export function timeSteps(steps, prepare, call, batch = 1) {
  return steps.map((step, index) => {
    prepare(step, index);
    const start = performance.now();
    for (let i = 0; i < batch; i++) call();
    return ((performance.now() - start) * 1000) / batch;
  });
}

/**
 * @param {BufferSource} wasm bench/generated/floor.wasm
 * @param {Step[]} steps
 * @param {number} [batch]
 * @returns {Promise<Contender>}
 */
export async function floorContender(wasm, steps, batch) {
  const { length } = steps[0].logits;
  const start = 2 ** 17;
  const pages = Math.ceil((start + 4 * length) / 65536);
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  const { instance } = await WebAssembly.instantiate(wasm, { env: { memory } });
  const largest = /** @type {(start: number, length: number) => number} */ (
    instance.exports.largest
  );
  const row = new Float32Array(memory.buffer, start, length);
  const prepare = (/** @type {Step} */ { logits }) => row.set(logits);
  return () => timeSteps(steps, prepare, () => largest(start, length), batch);
}

/**
 * The library, on a row that has just been written: either `sampler.logits`, or an array that it
 * has to copy. `tokens` holds those that its last pass drew.
 * @param {Library} library
 * @param {Case} benchCase
 * @param {Step[]} steps
 * @param {{ copy?: boolean, batch?: number, settings?: import('logit-sieve').SamplerOptions }} [how]
 * @returns {Promise<Contender & { tokens: number[] }>}
 */
export async function sieveContender(library, benchCase, steps, { copy, batch, settings } = {}) {
  const { chain, mask, history } = benchCase;
  const { length } = steps[0].logits;
  const options = mask ? { ...benchCase.options, allowed: mask(length) } : benchCase.options;
  const sampler = await library.createSampler({
    vocabSize: length,
    chain,
    ...(chain[0].type === 'topW' && { embeddings: settings?.embeddings ?? embeddings(length) }),
    ...settings,
  });
  const halves = options?.dtype && steps.map(({ logits }) => halvesOf(logits));
  const row = halves ? new Uint16Array(length) : copy ? new Float32Array(length) : undefined;
  const histories = history && steps.map(history);

  /** @type {(step: Step, index: number) => void} */
  const prepare = ({ logits }, index) => {
    if (histories) {
      sampler.reset();
      sampler.accept(histories[index]);
    }
    (row ?? sampler.logits).set(halves?.[index] ?? logits);
  };
  const tokens = /** @type {number[]} */ ([]);
  const pass = () => {
    sampler.reset({ seed: 1 });
    tokens.length = 0;
    return timeSteps(steps, prepare, () => tokens.push(sampler.sample(row, options)), batch);
  };
  return Object.assign(pass, { tokens });
}

/**
 * @param {Case} benchCase
 * @param {Step[]} steps
 * @param {number} [batch]
 * @returns {Contender | undefined}
 */
export function plainContender({ chain, options, mask }, steps, batch) {
  if (options || mask) return undefined;
  const row = steps[0].logits.slice();
  const sample = plainSampler(chain, row.length);
  const prepare = (/** @type {Step} */ { logits }) => row.set(logits);
  return sample && (() => timeSteps(steps, prepare, () => sample(row), batch));
}

/**
 * @param {number[]} times
 * @returns {Summary}
 */
export function summarise(times) {
  const sorted = Float64Array.from(times).sort();
  const at = (/** @type {number} */ share) => sorted[Math.round(share * (sorted.length - 1))];
  const mean = sorted.reduce((sum, time) => sum + time) / sorted.length;
  return { mean, median: at(0.5), p99: at(0.99), worst: at(1) };
}

/**
 * Runs the contenders in turn, round after round. A step's time is its median over the rounds,
 * which leaves out the machine's interruptions and keeps the slow steps.
 * @param {Record<string, Contender | false | undefined>} contenders
 * @param {number} rounds
 * @returns {Promise<Results>}
 */
export async function race(contenders, rounds) {
  const runners = Object.entries(contenders).flatMap(([name, pass]) =>
    pass ? { name, pass, passes: /** @type {number[][]} */ ([]), spent: 0 } : [],
  );
  for (let round = 0; round < rounds; round++) {
    for (const runner of runners.filter(({ spent }) => spent < PATIENCE)) {
      const start = performance.now();
      let times = await runner.pass();
      // A first pass that was too short to warm the JIT is repeated.
      while (round === 0 && performance.now() < start + WARM_UP) times = await runner.pass();
      runner.passes.push(times);
      runner.spent += performance.now() - start;
    }
  }
  return Object.fromEntries(
    runners.map(({ name, passes }) => {
      const times = passes[0].map((_, step) => summarise(passes.map((pass) => pass[step])).median);
      return [name, summarise(times)];
    }),
  );
}
