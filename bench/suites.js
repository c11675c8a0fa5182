// What is measured. Each suite returns plain data, which report.js turns into tables.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createSampler } from 'logit-sieve';
import { recordedRows } from '../recorded/index.js';
import { BROWSERS, ISOLATED, ROOT, serve } from '../tests/support/browser.js';
import { loadModel, modelEmbeddings } from '../tools/model/index.js';
import { CASES } from './cases.js';
import { floorContender, jsContenders, race, summarise } from './measure.js';
import { buildNativeBench, shareRows, startNative } from './native.js';
import { HARD_ROWS, hardRow, widened } from './rows.js';
import { transformersContender } from './transformers.js';

/** @import { Case } from './cases.js' */
/** @import { Results } from './measure.js' */
/** @typedef {Record<string, Results>} ByCase */

export const WIDE = 128_256;
const recorded = recordedRows();
const floorWasm = readFileSync(new URL('generated/floor.wasm', import.meta.url));

/** @type {ReturnType<typeof buildNativeBench> | undefined} */
let nativeBuild;

/**
 * @param {Case[]} cases
 * @param {Float32Array[]} rows
 * @param {number} rounds
 * @param {string[]} [only] these contenders
 * @param {import('logit-sieve').Embeddings} [table]
 */
async function timeCases(cases, rows, rounds, only, table) {
  const build = await (nativeBuild ??= buildNativeBench());
  const floor = await floorContender(floorWasm, rows, 1);
  shareRows(rows);
  /** @type {ByCase} */
  const byCase = {};
  for (const benchCase of cases) {
    const { native, llama, stop } = startNative(build, benchCase, rows[0].length);
    const all = {
      floor,
      ...(await jsContenders(benchCase, rows, 1, table)),
      native,
      'llama.cpp': llama,
      'Transformers.js': transformersContender(benchCase, rows),
    };
    const chosen = Object.entries(all).flatMap(([name, contender]) =>
      contender && (!only || only.includes(name)) ? [[name, contender]] : [],
    );
    byCase[benchCase.name] = await race(Object.fromEntries(chosen), rounds);
    stop();
  }
  return byCase;
}

/** @param {number} length */
const realRows = (length) => recorded.map(({ logits }) => widened(logits, length));

const AGAINST_LLAMA = ['floor', 'wasm', 'llama.cpp'];

export const main = () => timeCases(CASES, realRows(WIDE), 20);

export async function sizes() {
  return {
    recorded: await timeCases(CASES, realRows(recorded[0].logits.length), 5, ['floor', 'wasm']),
    widest: await timeCases(CASES, realRows(262_144), 5, ['floor', 'wasm']),
  };
}

export async function hard() {
  /** @type {Record<string, { wide: ByCase, tenfold: ByCase }>} */
  const byKind = {};
  for (const kind of Object.keys(HARD_ROWS)) {
    const rows = (/** @type {number} */ length) =>
      [1, 2, 3].map((seed) => hardRow(kind, length, seed));
    byKind[kind] = {
      wide: await timeCases(CASES, rows(WIDE), 15, AGAINST_LLAMA),
      tenfold: await timeCases(CASES, rows(10 * WIDE), 7, ['floor', 'wasm']),
    };
  }
  return byKind;
}

export async function browsers() {
  const site = await serve(ROOT, { headers: ISOLATED });
  const files = recorded.map(({ file }) => `/recorded/${file}`);
  /** @type {Record<string, ByCase>} */
  const byBrowser = {};
  try {
    for (const [name, launch] of Object.entries(BROWSERS)) {
      /** @type {any} */
      const browser = await launch();
      const page = await browser.newPage();
      await page.goto(`${site.url}/blank.html`);
      byBrowser[name] = {};
      for (const [index, benchCase] of CASES.entries()) {
        const task = JSON.stringify({ index, files, length: WIDE });
        const code = `import('/bench/page.js').then(({ timeCase }) => timeCase(${task}))`;
        byBrowser[name][benchCase.name] = await page.evaluate(code);
      }
      await browser.close();
    }
  } finally {
    await site.close();
  }
  return byBrowser;
}

export async function startUp() {
  const runs = Array.from({ length: 7 }, () =>
    JSON.parse(execFileSync(process.execPath, ['bench/start-up.js'], { encoding: 'utf8' })),
  );
  const median = (/** @type {string} */ key) => summarise(runs.map((run) => run[key])).median;
  return { firstToken: median('firstToken'), sorting: median('sorting') };
}

/** Sampling beside the model's own time, and exact Top-W on the model's own embeddings. */
export async function model() {
  const llm = await loadModel();
  const embeddings = await modelEmbeddings(llm.folder);
  /** @type {Record<string, { forward: number, sampling: number }>} */
  const shares = {};
  for (const { name, chain } of CASES.filter(({ name }) =>
    /^(min-p|entro-p|top-p|Top-H)/.test(name),
  )) {
    const sampler = await createSampler({ chain, seed: 1 });
    let batch = await llm.start(llm.chatIds('Write a long story about a lighthouse.'));
    const [forward, sampling] = /** @type {number[][]} */ ([[], []]);
    for (let step = 0; step < 100; step++) {
      const start = performance.now();
      const token = sampler.sample(batch.logits[0]);
      const drawn = performance.now();
      batch = await llm.step(batch, [token]);
      sampling.push((drawn - start) * 1000);
      forward.push((performance.now() - drawn) * 1000);
    }
    shares[name] = { forward: summarise(forward).median, sampling: summarise(sampling).median };
  }

  /** @type {Case[]} */
  const exact = [1, 3].map((geometry) => ({
    name: `exact Top-W, geometry ${geometry}`,
    chain: [{ type: 'topWExact', geometry }],
  }));
  const topP = CASES.filter(({ name }) => name === 'top-p 0.9');
  const rows = recorded.map(({ logits }) => logits);
  return {
    shares,
    exact: await timeCases([...exact, ...topP], rows, 10, AGAINST_LLAMA, embeddings),
  };
}
