// Vocabularies and ways to drive a matcher. It runs in browsers too.
import { createVocabulary } from '../../web/text/index.js';

export const encode = (text) => new TextEncoder().encode(text);
export const has = (mask, token) => ((mask[token >> 5] >>> token) & 1) === 1;

export function idsOf(mask) {
  const ids = [];
  for (let id = 0; id < 32 * mask.length; id++) if (has(mask, id)) ids.push(id);
  return ids;
}

/** Token `b` is the byte `b`, and token 256 ends a reply. `more` follow. */
export const byteVocabulary = (more = [], options = {}) =>
  createVocabulary([...Array.from({ length: 256 }, (_, b) => Uint8Array.of(b)), '<end>', ...more], {
    endTokens: [256],
    ...options,
  });

/** Tokens that cross the edges of JSON values and of characters, some of them repeated. */
export const AWKWARD_TOKENS = [
  ...[
    'ab',
    'abc',
    'ba',
    'aaaa',
    'hello',
    ' world',
    '    ',
    'é',
    'é€',
    '😀',
    'a',
    'ab',
    '12',
    '007',
  ],
  ...[
    '{"',
    '":',
    '": ',
    '": "',
    '", "',
    '",',
    '"}',
    '"]',
    '["',
    '[]',
    '{}',
    '}}',
    ']}',
    ', ',
    '""',
  ],
  ...['true', 'false', 'null', '.5', 'e+', '\\"', '\\n', '\\u00', '\n  ', 'x'.repeat(40), '\u2028'],
  ...['z": 1, "z"', 'z": 1, "y"', 'z", "z"', 'z", "y"', '"a", "a"', '"a", "b"', '1, 1', '1, 2]'],
  ...[
    [0xe2, 0x82],
    [0x82, 0xac],
    [0xa9, 0x22],
    [0x61, 0xf0, 0x9f],
    [0x98, 0x80, 0x61],
  ].map((bytes) => Uint8Array.from(bytes)),
  ...[
    [0xc0, 0x80],
    [0xe0, 0x80],
    [0xed, 0xa0],
    [0xf4, 0x90],
    [0xf0, 0x8f],
  ].map((bytes) => Uint8Array.from(bytes)),
];

/** Uniform numbers in [0, 1) that depend only on the seed. */
export function randomFrom(seed) {
  return () => {
    seed = (seed + 0x9e3779b9) | 0;
    let mixed = Math.imul(seed ^ (seed >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32;
  };
}

/** Whether a text matches, for a grammar over a `byteVocabulary`. */
export function matches(grammar, text) {
  const matcher = grammar.matcher();
  for (const byte of encode(text)) {
    if (!matcher.allows(byte)) return false;
    matcher.accept(byte);
  }
  return matcher.isComplete;
}

/** Throws if the tokens are not UTF-8. */
export function textOf(vocabulary, tokens) {
  const bytes = tokens.flatMap((id) => (vocabulary.isControl(id) ? [] : [...vocabulary.bytes(id)]));
  return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(Uint8Array.from(bytes));
}

/**
 * A random reply, from a model that ends only when it must and likes long tokens. `onMask` sees each
 * mask, and `steps` cuts the reply short.
 */
export function walk(matcher, vocabulary, random, { steps = Infinity, onMask } = {}) {
  const tokens = [];
  while (!matcher.isEnded && tokens.length < steps) {
    const mask = matcher.allowed();
    onMask?.(mask, tokens);
    const ids = idsOf(mask);
    if (ids.length === 0) throw new Error(`a dead end after the tokens ${tokens}`);
    const text = ids.filter((id) => !vocabulary.isControl(id));
    const long = text.filter((id) => vocabulary.bytes(id).length > 1);
    const pool = [random() < 0.6 ? long : [], text, ids].find((list) => list.length > 0);
    tokens.push(pool[Math.floor(random() * pool.length)]);
    matcher.accept(tokens.at(-1));
  }
  return tokens;
}
