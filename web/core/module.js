// Compiles and instantiates the wasm, in place of Emscripten's glue.
import { SieveError } from './errors.js';
import { cannotCompile, inlinedBytes } from './inlined.js';
import { localsOffset, text } from '../generated/wasm.js';

export const PAGE = 65536;

export const wasmBytes = () => inlinedBytes({ text, localsOffset });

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
