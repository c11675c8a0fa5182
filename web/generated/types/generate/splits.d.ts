/**
 * The tokens that spell a start of `text`, or all of it and more.
 * @param {Vocabulary} vocabulary
 * @param {Uint8Array} text
 */
export function tokensSpelling(vocabulary: Vocabulary, text: Uint8Array): number[];
/**
 * The split that the model has learned for `bytes` after `tokens`.
 * @param {{ model: Model, vocabulary: Vocabulary }} job
 * @param {readonly number[]} tokens
 * @param {Uint8Array} bytes
 */
export function usualSplit({ model, vocabulary }: {
    model: Model;
    vocabulary: Vocabulary;
}, tokens: readonly number[], bytes: Uint8Array): number[];
/**
 * Every split of `bytes`, or undefined if there are more than `most`.
 * @param {Vocabulary} vocabulary
 * @param {Uint8Array} bytes
 * @param {number} most
 */
export function allSplits(vocabulary: Vocabulary, bytes: Uint8Array, most: number): number[][] | undefined;
/** @import { Vocabulary } from '../core/types.js' */
/** @import { Model } from './models/types.js' */
/** Enough of a text for a tokenizer to split what follows as it would in the whole. */
export const CONTEXT_TOKENS: 4;
/** @type {(vocabulary: Vocabulary, tokens: readonly number[]) => Uint8Array} */
export const bytesOf: (vocabulary: Vocabulary, tokens: readonly number[]) => Uint8Array;
export function textOf(bytes: Uint8Array): string;
/**
 * Whether the shorter of two byte strings begins the longer.
 * @type {(a: Uint8Array, b: Uint8Array) => boolean}
 */
export const agree: (a: Uint8Array, b: Uint8Array) => boolean;
export function beginsCharacter(byte: number): boolean;
import type { Vocabulary } from '../core/types.js';
import type { Model } from './models/types.js';
