// The wasm modules travel inside the JS.
import { SieveError } from './errors.js';

/**
 * Undoes the spelling that scripts/inline-wasm.js describes.
 * @param {{ text: string, localsOffset: number }} inlined
 * @returns {Uint8Array<ArrayBuffer>}
 */
export function inlinedBytes({ text, localsOffset }) {
  // This runs once, before any JIT has warmed up, so it is a single loop that calls nothing.
  const letters = new TextEncoder().encode(text);
  const byteOf = new Uint8Array(3 * 128);
  const bytes = new Uint8Array(text.length);
  let length = -256;
  for (let code = 0, local = localsOffset; code < localsOffset; length++) {
    let symbol = letters[code++];
    if (symbol > 124) symbol = (symbol - 124) * 128 + letters[code++];
    if (length < 0) {
      byteOf[symbol] = length + 256;
      continue;
    }
    const byte = (bytes[length] = byteOf[symbol]);
    if (byte > 0x22 || byte < 0x20 || local === text.length) continue;
    symbol = letters[local++];
    if (symbol > 124) symbol = (symbol - 124) * 128 + letters[local++];
    bytes[++length] = byteOf[symbol];
  }
  return bytes.slice(0, length);
}

/** @param {unknown} cause */
export const cannotCompile = (cause) =>
  new SieveError(
    'UNSUPPORTED',
    `logit-sieve needs WebAssembly SIMD and, under a Content Security Policy, 'wasm-unsafe-eval' (${cause})`,
    { cause },
  );
