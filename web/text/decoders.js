// What the decoders of tokenizer.json make of one token in the middle of a text. Their rules for
// the start of a text, which drop a space, are left out: a reply follows its prompt.
import { describe } from '../core/checks.js';
import { SieveError } from '../core/errors.js';

/** @typedef {(spelling: string, isAdded: boolean) => string | Uint8Array} Step */

/**
 * @param {any} config the `decoder` of tokenizer.json
 * @returns {Step}
 */
export function tokenDecoder(config) {
  if (!config) throw unsupported('a tokenizer with no decoder');
  /** @type {Step[]} */
  const steps = [];
  let fused = false;
  for (const part of partsOf(config)) {
    if (part?.type === 'Fuse') fused = true;
    else if (!(fused && stripsOnlyTheStart(part))) steps.push(stepOf(part, fused));
  }
  return (spelling, isAdded) => {
    /** @type {string | Uint8Array} */
    let token = spelling;
    for (const step of steps) if (typeof token === 'string') token = step(token, isAdded);
    return token;
  };
}

/** @type {(config: any) => any[]} */
const partsOf = (config) =>
  config?.type === 'Sequence' && Array.isArray(config.decoders)
    ? config.decoders.flatMap(partsOf)
    : [config];

const stripsOnlyTheStart = (/** @type {any} */ part) => part?.type === 'Strip' && !part.stop;

/** @param {string} what */
function unsupported(what) {
  const known = 'byte-level BPE, SentencePiece, Unigram and WordPiece';
  const advice = "pass createVocabulary an array of each token's text instead";
  return new SieveError('UNSUPPORTED', `${what} is not supported, only ${known}: ${advice}`);
}

/**
 * @param {any} part
 * @param {boolean} fused whether it sees the whole text, and so could reach across tokens
 * @returns {Step}
 */
function stepOf(part, fused) {
  const name = `the decoder ${describe(part?.type)}`;
  if (fused) throw unsupported(`${name} after "Fuse"`);
  switch (part?.type) {
    case 'ByteLevel':
      return byteLevel;
    case 'ByteFallback':
      return byteFallback;
    case 'Metaspace':
      return (spelling) => spelling.replaceAll(part.replacement ?? '▁', ' ');
    case 'Replace':
      if (typeof part.pattern?.String !== 'string') throw unsupported(`${name} with a regex`);
      return (spelling) => spelling.replaceAll(part.pattern.String, () => part.content);
    case 'WordPiece':
      return wordPiece(part);
    default:
      throw unsupported(name);
  }
}

/** A printable byte is spelled as itself. The others take the code points from 256 on, in order. */
const BYTE_OF_LETTER = /* @__PURE__ */ (() => {
  /** @type {number[]} */
  const table = [];
  let spare = 256;
  for (let byte = 0; byte < 256; byte++) {
    const printable = (byte > 32 && byte < 127) || (byte > 160 && byte !== 173);
    table[printable ? byte : spare++] = byte;
  }
  return table;
})();

/**
 * Added tokens, and any with a letter outside the alphabet, are plain text.
 * @type {Step}
 */
function byteLevel(spelling, isAdded) {
  if (isAdded) return spelling;
  const bytes = new Uint8Array(spelling.length);
  for (let i = 0; i < spelling.length; i++) {
    const byte = BYTE_OF_LETTER[spelling.charCodeAt(i)];
    if (byte === undefined) return spelling;
    bytes[i] = byte;
  }
  return bytes;
}

/** @type {Step} */
const byteFallback = (spelling) =>
  /^<0x[\dA-Fa-f]{2}>$/.test(spelling) ? Uint8Array.of(Number(spelling.slice(1, -1))) : spelling;

/** The spaces that WordPiece's `cleanup` removes. */
const SPACE_BEFORE_PUNCTUATION = / (?=[.?!,]|n't|'(?:m|s|ve|re))/g;

/**
 * @param {{ prefix?: string, cleanup?: boolean }} config
 * @returns {Step}
 */
function wordPiece({ prefix = '##', cleanup }) {
  return (spelling) => {
    const text = spelling.startsWith(prefix) ? spelling.slice(prefix.length) : ` ${spelling}`;
    return cleanup ? text.replace(SPACE_BEFORE_PUNCTUATION, '') : text;
  };
}
