import { SieveError } from '../../core/errors.js';

const MAX_STEPS = 1_000_000;

/**
 * A count of the work of compiling. At the limit it throws, and names the place last worked on.
 * @param {(path?: string) => string} nameOf
 * @returns {(steps: number, path?: string) => void}
 */
export function createBudget(nameOf) {
  let left = MAX_STEPS;
  /** @type {string | undefined} */
  let place;
  return (steps, path) => {
    left -= steps;
    place = path ?? place;
    if (left >= 0) return;
    const problem = `is too complex: compiling takes more than ${MAX_STEPS} steps`;
    throw new SieveError('UNSUPPORTED', `${nameOf(place)} ${problem}`);
  };
}
