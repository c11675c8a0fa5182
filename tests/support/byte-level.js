// The recorded vocabulary, in the forms that tokenizers and grammar engines take.
import { recordedVocabulary } from '../../recorded/index.js';

export const END_OF_TURN = 2;

const vocabulary = recordedVocabulary();

/** Byte-level BPE writes a printable byte as itself, and the others in turn from U+0100. */
export function byteLevelTokens() {
  const isPrintable = (byte) => (byte > 32 && byte < 127) || (byte > 160 && byte !== 173);
  let spare = 256;
  const letters = Array.from({ length: 256 }, (_, byte) =>
    String.fromCharCode(isPrintable(byte) ? byte : spare++),
  );
  return vocabulary.map((bytes) => Array.from(bytes, (byte) => letters[byte]).join(''));
}

export const textOf = (ids) => Buffer.concat(ids.map((id) => vocabulary[id])).toString();
