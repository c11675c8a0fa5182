// The benchmark's rows, which are too large for the repository and so are recorded into the cache.
// `node tools/model/real-rows.js` records those that are missing.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cachePath } from '../../scripts/cache.js';
import { ensurePython } from '../python.js';
import { download, hubUrl, writeAtomically } from './download.js';
import { withLock } from './lock.js';

/** The texts are model-written. */
const SOURCES = {
  masked: {
    model: 'FacebookAI/xlm-roberta-base',
    texts: [
      'The ferry left an hour late, and by then the rain had driven everyone below deck. Marta found a seat beside an old man who was peeling an orange with great care. He offered her half without a word. She had meant to read, but instead she watched the grey water and thought about the house, and what her brother would say when he saw her at the door.',
      'A cache keeps recent results close at hand, so that the same work is not done twice. It helps most when a few items are asked for often. The hard part is knowing when an entry has gone out of date: if you keep it too long, users see stale data, and if you drop it too soon, you gain nothing. Start by measuring how often requests repeat.',
      "Thanks for getting back to me so quickly! Thursday works well, although I may be a few minutes late because of the school run. Could you bring the drawings and last year's budget? I would also like to talk about the garden, since the neighbours have complained again about the tall trees along the fence.",
      'The city council voted on Tuesday to close the old bridge to cars for at least two years. Engineers found cracks in three of its supports last spring, and repairs are expected to cost about 40 million euros. Shop owners on both banks fear that they will lose customers, while cyclists have welcomed the decision.',
      'Heat the oil in a wide pan and cook the onions slowly until they are soft and golden. Add the garlic, the tomatoes and a pinch of salt, then let the sauce simmer for twenty minutes. Meanwhile, boil the pasta in plenty of water. Serve at once, with fresh basil and as much cheese as you like.',
      'Als der Zug endlich hielt, war es schon dunkel. Auf dem kleinen Bahnsteig wartete niemand, also nahm sie ihren Koffer und ging zu Fuß ins Dorf. In den meisten Häusern brannte kein Licht mehr, nur aus der Bäckerei kam ein warmer Geruch nach Brot.',
      'Las abejas se orientan por la posición del sol, incluso cuando el cielo está nublado. Al volver a la colmena, indican a las demás dónde hay flores mediante una especie de baile. Cuanto más dura el movimiento, más lejos se encuentra el alimento.',
      '週末は友達と海の近くの小さな町へ行きました。朝は市場で新鮮な魚を食べて、午後は古いお寺をゆっくり見て回りました。帰りの電車では、みんな疲れてすぐに眠ってしまいました。',
    ],
  },
  replies: {
    model: 'HuggingFaceTB/SmolLM2-360M-Instruct',
    texts: [
      'Write a long story about a lighthouse keeper who receives a strange letter.',
      'Explain in detail how vaccines train the immune system.',
      'Write a Python class for a least-recently-used cache, and explain how it works.',
      'I have three free days and little money. Suggest ten things to do, with reasons.',
    ],
  },
};

/** @typedef {keyof typeof SOURCES} Source */

/**
 * @typedef {object} Step
 * @property {Float32Array} logits
 * @property {number[]} reply the tokens before this step's, those of earlier texts included
 */

/**
 * Downloads what the cache lacks of a source's model.
 * @param {Source} source
 * @param {string[]} [more] files besides the tokenizer's
 * @returns {Promise<string>} its folder
 */
export async function sourceFolder(source, more = []) {
  const { model } = SOURCES[source];
  const folder = cachePath('models', model);
  await withLock(folder, async () => {
    for (const file of ['config.json', 'tokenizer.json', 'tokenizer_config.json', ...more]) {
      const path = join(folder, file);
      if (existsSync(path) || (await download(hubUrl(model, file), path, file))) continue;
      throw new Error(`The hub has no ${file} for '${model}'`);
    }
  });
  return folder;
}

/**
 * @param {Source} source
 * @returns {Promise<{ rowsFile: string, stepsFile: string }>}
 */
async function ensureRecorded(source) {
  const rowsFile = cachePath('rows-1', `${source}.f32`);
  const stepsFile = cachePath('rows-1', `${source}.json`);
  await withLock(rowsFile, async () => {
    // The steps are written last, so they stand for a finished recording.
    if (existsSync(stepsFile)) return;
    const { model, texts } = SOURCES[source];
    const folder = await sourceFolder(source, ['model.safetensors']);
    const python = await ensurePython();
    const script = fileURLToPath(new URL('real_rows.py', import.meta.url));
    console.error(`Recording rows from ${model}`);
    const steps = execFileSync(python, [script, source, folder, JSON.stringify(texts), rowsFile]);
    await writeAtomically(stepsFile, (partial) => writeFileSync(partial, steps));
  });
  return { rowsFile, stepsFile };
}

/**
 * A source's rows, recorded on first use.
 * @param {Source} source
 * @returns {Promise<Step[]>}
 */
export async function realSteps(source) {
  const { rowsFile, stepsFile } = await ensureRecorded(source);
  /** @type {{ tokens: number[], places: number[] }[]} */
  const texts = JSON.parse(readFileSync(stepsFile, 'utf8'));
  const replies = texts.flatMap(({ tokens, places }, index) => {
    const earlier = texts.slice(0, index).flatMap((text) => text.tokens);
    return places.map((place) => [...earlier, ...tokens.slice(0, place)]);
  });
  const all = new Float32Array(readFileSync(rowsFile).buffer);
  const length = all.length / replies.length;
  return replies.map((reply, i) => ({ logits: all.subarray(i * length, (i + 1) * length), reply }));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const source of /** @type {Source[]} */ (Object.keys(SOURCES))) {
    const steps = await realSteps(source);
    console.log(`${source}: ${steps.length} rows of ${steps[0].logits.length} logits`);
  }
}
