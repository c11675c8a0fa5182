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
  const { size, data, offsets, unicode } = vocabulary ?? {};
  const hasArrays = arrayKind(data) === 'Uint8Array' && arrayKind(offsets) === 'Uint32Array';
  const hasSize = hasArrays && offsets.length - 1 === size && size > 0 && size <= MAX_VOCAB;
  const hasTables = arrayKind(unicode) === 'Int32Array' && unicode.byteLength === UNICODE_SIZE;
  if (!hasSize || !hasTables || offsets[size] > data.length) throw notAVocabulary(vocabulary);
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
  const { size: count, data, offsets } = vocabulary;
  const size = wasm.sieve_vocabulary_size(count);
  const [block, bytes, starts] = [size, data.length, offsets.byteLength].map((needed) =>
    heap.allocate(needed),
  );
  heap.words.set(vocabulary.unicode, wasm.sieve_host_unicode() / 4);
  heap.bytes.set(data, bytes);
  heap.words.set(offsets, starts / 4);
  if (!wasm.sieve_vocabulary_init(block, size, count, bytes, starts)) {
    throw notAVocabulary(vocabulary);
  }
  return block;
}
