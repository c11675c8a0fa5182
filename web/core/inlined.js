// The wasm modules travel inside the JS.
import { SieveError } from './errors.js';

/**
 * Undoes the spelling that scripts/inline-wasm.js describes.
 * @param {{ text: string, localsOffset: number }} inlined
 * @returns {Uint8Array<ArrayBuffer>}
 */
export function inlinedBytes({ text, localsOffset }) {
  const byteOf = new Uint8Array(3 * 128);
  const spelt = new Uint8Array(text.length);
  let length = -256;
  for (let i = 0; i < text.length; i++, length++) {
    const first = text.charCodeAt(i);
    const symbol = first > 124 ? (first - 124) * 128 + text.charCodeAt(++i) : first;
    if (length < 0) byteOf[symbol] = length + 256;
    else spelt[length] = byteOf[symbol];
  }
  const bytes = new Uint8Array(length);
  for (let i = 0, code = 0, local = localsOffset; i < length;) {
    const byte = (bytes[i++] = spelt[code++]);
    if (byte >= 0x20 && byte <= 0x22) bytes[i++] = spelt[local++];
  }
  return bytes;
}

/** @param {unknown} cause */
export const cannotCompile = (cause) =>
  new SieveError(
    'UNSUPPORTED',
    `logit-sieve needs WebAssembly SIMD and, under a Content Security Policy, 'wasm-unsafe-eval' (${cause})`,
    { cause },
  );
