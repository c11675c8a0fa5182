// A made-up step: four likely near-synonyms, and two less likely words far from them.
import { createVocabulary } from 'logit-sieve/text';
import { Lexicon } from './lexicon.js';

/** Each word's probability before normalising, and its direction in degrees. */
const WORDS = [
  { word: 'answer', p: 0.18, angle: 0 },
  { word: 'solution', p: 0.14, angle: 20 },
  { word: 'reply', p: 0.12, angle: -8 },
  { word: 'result', p: 0.1, angle: 8 },
  { word: 'proof', p: 0.06, angle: 150 },
  { word: 'reason', p: 0.04, angle: 170 },
];

/** @type {import('./scene.js').Step} */
export const ANSWER_PROOF = {
  logits: Float32Array.from(WORDS, ({ p }) => Math.log(p)),
  lexicon: new Lexicon(WORDS.length, createVocabulary(WORDS.map(({ word }) => word))),
  geometry: {
    ids: WORDS.map((_, id) => id),
    dots: WORDS.map((a) => WORDS.map((b) => Math.cos(((a.angle - b.angle) * Math.PI) / 180))),
  },
};
