// Compiles and instantiates the wasm, in place of Emscripten's glue.
import { SieveError } from './errors.js';
import { localsOffset, text } from '../generated/wasm.js';

export const PAGE = 65536;

/**
 * Undoes the spelling that scripts/inline-wasm.js describes.
 * @returns {Uint8Array<ArrayBuffer>}
 */
export function wasmBytes() {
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

/** @param {unknown} cause */
export const outOfMemory = (cause) =>
  new SieveError(
    'OUT_OF_MEMORY',
    `not enough WebAssembly memory: fork samplers instead of creating many, or use a smaller Top-W pool (${cause})`,
    { cause },
  );

/** @type {WebAssembly.Module | undefined} */
let compiled;

export async function compile() {
  try {
    return (compiled ??= await WebAssembly.compile(wasmBytes()));
  } catch (error) {
    throw cannotCompile(error);
  }
}

export function compileNow() {
  try {
    return (compiled ??= new WebAssembly.Module(wasmBytes()));
  } catch (error) {
    throw cannotCompile(error);
  }
}

/**
 * @param {WebAssembly.Module} module
 * @param {boolean} shared
 * @param {Record<'readEmbedding' | 'applyCustom', (user: number, argument: number) => number>} calls
 */
export function instantiate(module, shared, calls) {
  try {
    // A shared memory reserves its maximum at once, so that is 256 MiB rather than 1 GiB.
    const memory = new WebAssembly.Memory({ initial: 2, maximum: shared ? 4096 : 16384, shared });
    const { exports } = new WebAssembly.Instance(module, { env: { memory, ...calls } });
    const wasm = /** @type {Record<string, (...args: any[]) => any>} */ (exports);
    return { memory, wasm, heap: /** @type {number} */ (wasm.sieve_heap()) };
  } catch (cause) {
    // WebKit applies a Content Security Policy only here.
    if (cause instanceof WebAssembly.CompileError) throw cannotCompile(cause);
    if (cause instanceof RangeError) throw outOfMemory(cause);
    const message = `module must be logit-sieve/sieve.wasm, compiled (${cause})`;
    throw new SieveError('INVALID_OPTION', message, { cause });
  }
}
