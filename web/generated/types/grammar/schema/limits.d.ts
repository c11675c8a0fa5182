/** Schemas within schemas. */
export const MAX_DEPTH: 100;
/** `minLength`, `minItems`, `minProperties` and `minContains`, which are written out one by one. */
export const MAX_MINIMUM: 10000;
/** The shapes that one value may take, once its `anyOf`, `oneOf` and the like are multiplied out. */
export const MAX_ALTERNATIVES: 1024;
/** Of the ways to fail a `not`, or to place what an array must contain, this many are kept. */
export const MAX_WAYS: 32;
export function nameOf(path?: string): string;
/** @type {(path: string | undefined, problem: string) => SieveError} */
export const unsupported: (path: string | undefined, problem: string) => SieveError;
/** @type {(path: string | undefined, problem: string) => SieveError} */
export const invalid: (path: string | undefined, problem: string) => SieveError;
import { SieveError } from '../../core/errors.js';
