import { SieveError } from '../../core/errors.js';

/** Schemas within schemas. */
export const MAX_DEPTH = 100;
/** `minLength`, `minItems`, `minProperties` and `minContains`, which are written out one by one. */
export const MAX_MINIMUM = 10_000;
/** The shapes that one value may take, once its `anyOf`, `oneOf` and the like are multiplied out. */
export const MAX_ALTERNATIVES = 1024;
/** Of the ways to fail a `not`, or to place what an array must contain, this many are kept. */
export const MAX_WAYS = 32;

/** @param {string} [path] */
export const nameOf = (path = '#') => `schema at ${path}`;

/** @type {(path: string | undefined, problem: string) => SieveError} */
export const unsupported = (path, problem) =>
  new SieveError('UNSUPPORTED', `${nameOf(path)} ${problem}`);

/** @type {(path: string | undefined, problem: string) => SieveError} */
export const invalid = (path, problem) =>
  new SieveError('INVALID_OPTION', `${nameOf(path)} ${problem}`);
