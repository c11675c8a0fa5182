import { UNICODE_SIZE } from '../generated/abi.js';
import { MAX_VOCAB, arrayKind, mustBe } from './checks.js';

/** @import { Heap } from './heap.js' */
/** @import { Vocabulary } from './types.js' */

/** @param {unknown} value */
const notAVocabulary = (value) =>
  mustBe('vocabulary', "from createVocabulary in 'logit-sieve/text'", value);

/**
 * @param {any} vocabulary
 * @returns {Vocabulary}
 */
export function checkVocabulary(vocabulary) {
  const { size, data, offsets, unicode, controlTokens } = vocabulary ?? {};
  const hasArrays = arrayKind(data) === 'Uint8Array' && arrayKind(offsets) === 'Uint32Array';
  const hasSize = hasArrays && offsets.length - 1 === size && size > 0 && size <= MAX_VOCAB;
  const hasTables = arrayKind(unicode) === 'Int32Array' && unicode.byteLength === UNICODE_SIZE;
  const isWhole = hasSize && hasTables && offsets[size] <= data.length;
  if (!isWhole || !Array.isArray(controlTokens)) throw notAVocabulary(vocabulary);
  return vocabulary;
}

/**
 * Copies a vocabulary into wasm memory, and returns the address of its sieve_vocabulary.
 * @param {Heap} heap
 * @param {Vocabulary} vocabulary
 * @returns {number}
 */
export function installVocabulary(heap, vocabulary) {
  const { wasm } = heap;
  const { size: count, data, offsets, endTokens, controlTokens } = vocabulary;
  /** @param {ArrayLike<number>} words */
  function copyIn(words) {
    const address = heap.allocate(4 * words.length);
    heap.words.set(words, address / 4);
    return address;
  }
  const size = wasm.sieve_vocabulary_size(count);
  const [block, bytes] = [heap.allocate(size), heap.allocate(data.length)];
  const [starts, ends, controls] = [offsets, endTokens, controlTokens].map(copyIn);
  heap.words.set(vocabulary.unicode, wasm.sieve_host_unicode() / 4);
  heap.bytes.set(data, bytes);
  if (
    !wasm.sieve_vocabulary_init(block, size, count, bytes, starts) ||
    wasm.sieve_vocabulary_set_tokens(block, ends, endTokens.length, controls, controlTokens.length)
  ) {
    throw notAVocabulary(vocabulary);
  }
  return block;
}
