// The benchmark's made-up inputs. Seeded, so that every engine sees the same ones.

/** @typedef {{ logits: Float32Array, reply?: number[] }} Step */

/** @param {number} seed */
export function uniforms(seed) {
  let state = seed;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/**
 * A row's nearest f16 values. Those too small to be normal become 0, and those too large infinite.
 * @param {Float32Array} row
 */
export function halvesOf(row) {
  return new Uint16Array(
    new Uint32Array(row.buffer, row.byteOffset, row.length).map((bits) => {
      const rebiased = (bits & 0x7fffffff) - (112 << 23);
      const size = rebiased < 1 << 23 ? 0 : (rebiased + 0x1000) >> 13;
      return ((bits >>> 16) & 0x8000) | Math.min(size, 0x7c00);
    }),
  );
}

/** @type {Record<string, (uniform: number, position: number) => number>} */
export const HARD_ROWS = {
  flat: (uniform) => uniform,
  'all equal': () => 0,
  ascending: (_, position) => 20 * position,
  '99% masked': (uniform) => (uniform < 0.99 ? -Infinity : 1000 * (uniform - 0.99)),
};

/**
 * @param {string} kind
 * @param {number} length
 * @param {number} seed
 */
export function hardRow(kind, length, seed) {
  const next = uniforms(seed);
  return new Float32Array(length).map((_, i) => HARD_ROWS[kind](next(), i / length));
}

/** @type {(kind: string, length: number) => Step[]} */
export const hardSteps = (kind, length) =>
  [1, 2, 3].map((seed) => ({ logits: hardRow(kind, length, seed) }));

/**
 * A mask of 20 tokens, as where a grammar expects a key.
 * @param {number} length of a row
 */
export const allowFew = (length) => randomMask(length, 20);

/**
 * A mask that leaves out 3% of the tokens, all over the row, as inside a JSON string.
 * @param {number} length of a row
 */
export const allowMost = (length) => randomMask(length, 0.03 * length).map((word) => ~word);

/** @type {(length: number, count: number) => Uint32Array} */
function randomMask(length, count) {
  const next = uniforms(4);
  const mask = new Uint32Array(Math.ceil(length / 32));
  for (let i = 0; i < count; i++) {
    const token = Math.floor(length * next());
    mask[token >> 5] |= 1 << token;
  }
  return mask;
}

/**
 * 2,048 tokens whose frequencies follow Zipf's law, as a text's do, ending in a repeated phrase.
 * @param {number} length of a row
 */
export function zipfHistory(length) {
  const next = uniforms(1);
  const tokens = Array.from({ length: 2048 }, () => Math.floor(length ** next()));
  return tokens.copyWithin(2040, 1000, 1008);
}

/**
 * A history that goes round and round the tokens below `period`.
 * @param {number} length
 * @param {number} period
 */
export const loop = (length, period) => Array.from({ length }, (_, i) => i % period);

/**
 * Sequences that follow such a loop up to their last token, which it never holds.
 * @param {number} count
 * @param {number} length of each
 * @param {number} period
 */
export const nearMisses = (count, length, period) =>
  Array.from({ length: count }, (_, i) =>
    Array.from({ length }, (_, k) => (k < length - 1 ? (i + k) % period : period + i)),
  );

/**
 * A made-up table for Top-W. On real rows its shortcut reads none of it.
 * @param {number} length of a row
 */
export const embeddings = (length) => ({
  dim: 16,
  data: new Float32Array(16 * length).map(uniforms(2)),
});
