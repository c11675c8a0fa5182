/**
 * @param {any} vocabulary
 * @returns {Vocabulary}
 */
export function checkVocabulary(vocabulary: any): Vocabulary;
/**
 * Copies a vocabulary into wasm memory, and returns the address of its sieve_vocabulary.
 * @param {Heap} heap
 * @param {Vocabulary} vocabulary
 * @returns {number}
 */
export function installVocabulary(heap: Heap, vocabulary: Vocabulary): number;
import type { Vocabulary } from './types.js';
import type { Heap } from './heap.js';
