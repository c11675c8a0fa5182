// The part of the benchmark that runs in a browser.
import * as library from '../web/index.js';
import { CASES } from './cases.js';
import { floorContender, plainContender, race, sieveContender } from './measure.js';

/** Enough calls that a timer with 20 µs steps costs under a tenth of the floor. */
const BATCH = 20;

/** @param {string} url */
const bytesOf = async (url) => (await fetch(url)).arrayBuffer();

/** @type {import('./rows.js').Step[] | undefined} */
let steps;

/** @param {{ index: number, file: string, length: number }} task */
export async function timeCase({ index, file, length }) {
  if (!steps) {
    const rows = new Float32Array(await bytesOf(file));
    steps = Array.from({ length: rows.length / length }, (_, i) => ({
      logits: rows.subarray(i * length, (i + 1) * length),
    }));
  }
  const benchCase = CASES[index];
  const contenders = {
    floor: await floorContender(await bytesOf('/bench/generated/floor.wasm'), steps, BATCH),
    'with copy': await sieveContender(library, benchCase, steps, { copy: true, batch: BATCH }),
    'plain JS': plainContender(benchCase, steps),
  };
  return race(contenders, 3);
}
