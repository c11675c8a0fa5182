import { readFileSync } from 'node:fs';
import { floorContender } from './measure.js';

/** @param {import('./rows.js').Step[]} steps */
export const floorOf = (steps) =>
  floorContender(readFileSync(new URL('generated/floor.wasm', import.meta.url)), steps);
