// Appends cases to vectors.txt: node tests/golden/record.js SEED
// What is there stays, since a seed's tokens change only to correct a wrong result.
import { appendFileSync } from 'node:fs';
import * as library from 'logit-sieve';
import { replay } from './replay.js';
import {
  BOUNDARY_LENGTHS,
  banScript,
  penaltyScript,
  randomScript,
  recordedRow,
  repeat,
} from './scripts.js';

const seed = Number(process.argv[2]);
if (!Number.isInteger(seed)) throw new Error('usage: node tests/golden/record.js SEED');
const lengths = [
  ...repeat(BOUNDARY_LENGTHS, 11),
  ...repeat([undefined], 66),
  ...repeat([128256], 11),
];
const script = randomScript(seed, lengths, 5) + penaltyScript(seed, 20) + banScript(seed, 30);
const results = await replay(script, library, recordedRow);
const recorded = script.replace(/^(step|save)$/gm, (command) => `${command} = ${results.shift()}`);
appendFileSync(new URL('vectors.txt', import.meta.url), recorded);
