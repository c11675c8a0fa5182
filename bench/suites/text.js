// Banned phrases on a real vocabulary of 250,002 tokens: a step, and what is paid once.
import { AutoTokenizer } from '@huggingface/transformers';
import * as library from 'logit-sieve';
import { createVocabulary } from 'logit-sieve/text';
import { formatTable } from '../../tools/eval/table.js';
import { realSteps, sourceFolder } from '../../tools/model/real-rows.js';
import { MIN_P, TOP_P } from '../cases.js';
import { figure, floors } from '../figures.js';
import { floorOf } from '../floor.js';
import { race, sieveContender, summarise } from '../measure.js';
import { uniforms } from '../rows.js';

/** @import { Stage } from 'logit-sieve' */

/** @type {[number, string, Stage][]} */
const CHAINS = [
  [1000, 'min-p 0.05', MIN_P],
  [10_000, 'min-p 0.05', MIN_P],
  [1000, 'top-p 0.9', TOP_P],
];

/**
 * Phrases of one to three of the vocabulary's words. Common words are favoured, so that a reply is
 * often part of the way into a phrase, but none is banned by itself.
 * @param {ReturnType<typeof createVocabulary>} vocabulary whose ids go by frequency
 * @param {number} count
 */
function phrasesOf(vocabulary, count) {
  const decoder = new TextDecoder();
  const words = Array.from({ length: vocabulary.size }, (_, id) => vocabulary.bytes(id))
    .map((bytes) => decoder.decode(bytes))
    .filter((text) => /^ [a-z]{2,}$/.test(text));
  const next = uniforms(3);
  const word = () => words[Math.floor(words.length ** next()) - 1];
  const phrases = new Set();
  while (phrases.size < count) {
    const phrase = Array.from({ length: 1 + Math.floor(3 * next()) }, word).join('');
    if (phrase.length > 8) phrases.add(phrase.trim());
  }
  return [...phrases];
}

/**
 * The median of three runs, in milliseconds, and the last one's result.
 * @template T
 * @param {() => T | Promise<T>} work
 */
async function timed(work) {
  const runs = [];
  for (let run = 0; run < 3; run++) {
    const start = performance.now();
    runs.push({ result: await work(), time: performance.now() - start });
  }
  return { result: runs[2].result, time: figure(summarise(runs.map(({ time }) => time)).median) };
}

export async function text() {
  const steps = await realSteps('masked');
  const folder = await sourceFolder('masked');
  const load = await timed(() => AutoTokenizer.from_pretrained(folder, { local_files_only: true }));
  const build = await timed(() => createVocabulary(load.result));
  const settings = { vocabulary: build.result, vocabSize: steps[0].logits.length };
  const floor = await floorOf(steps);

  const lines = [];
  for (const [count, cutName, cut] of CHAINS) {
    const name = `${count.toLocaleString('en')} phrases, ${cutName}`;
    /** @type {Stage[]} */
    const chain = [{ type: 'banPhrases', phrases: phrasesOf(build.result, count) }, cut];
    const setUp = await timed(() => library.createSampler({ ...settings, chain }));
    /** @type {import('../cases.js').Case} */
    const benchCase = { name, chain, history: ({ reply = [] }) => reply };
    const contenders = {
      floor,
      'in place': await sieveContender(library, benchCase, steps, { settings }),
      'with copy': await sieveContender(library, benchCase, steps, { settings, copy: true }),
    };
    const results = await race(contenders, 7);
    const multiples = [floors(results, 'with copy'), floors(results, 'in place')];
    lines.push([name, ...multiples, setUp.time]);
  }
  return {
    phrases: formatTable([['chain', 'with copy', 'in place', '`createSampler`, ms'], ...lines]),
    vocabulary: formatTable([
      ['`createVocabulary`, ms', 'loading the tokenizer, ms'],
      [build.time, load.time],
    ]),
  };
}
