/**
 * A count of the work of compiling. At the limit it throws, and names the place last worked on.
 * @param {(path?: string) => string} nameOf
 * @returns {(steps: number, path?: string) => void}
 */
export function createBudget(nameOf: (path?: string) => string): (steps: number, path?: string) => void;
