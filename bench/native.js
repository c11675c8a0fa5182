// The native contenders, in a child process that takes its turn with the others.
import { execFileSync, spawn } from 'node:child_process';
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { createInterface } from 'node:readline';
import { compileWithLlama } from '../tools/peers/llama.js';
import { encodeStage } from '../tests/support/positional.js';
import { normalizeChain } from '../web/core/validate.js';

/** @import { Case } from './cases.js' */
/** @import { Contender } from './measure.js' */
/** @import { Step } from './rows.js' */

export const ROWS_FILE = 'build/bench-rows.f32';
const IN_LLAMA = 'temperature topK topP minP typical topNSigma penalties dry mirostat'.split(' ');

export async function buildNativeBench() {
  execFileSync('bash', ['build.sh', 'native'], { stdio: 'inherit' });
  const [source, ...flags] = ['bench/native.cpp', '-O3', '-Iinclude', 'build/native/libsieve.a'];
  try {
    return { program: await compileWithLlama(source, [...flags, '-DWITH_LLAMA']), hasLlama: true };
  } catch (error) {
    console.log(`llama.cpp is left out. ${/** @type {Error} */ (error).message}`);
    execFileSync(process.env.CXX || 'c++', [source, ...flags, '-o', 'build/bench-native']);
    return { program: 'build/bench-native', hasLlama: false };
  }
}

/** @param {Step[]} steps for the contenders that are started next */
export function shareRows(steps) {
  mkdirSync(dirname(ROWS_FILE), { recursive: true });
  writeFileSync(ROWS_FILE, '');
  for (const { logits } of steps) appendFileSync(ROWS_FILE, new Uint8Array(logits.slice().buffer));
}

/**
 * @param {{ program: string, hasLlama: boolean }} build
 * @param {Case} benchCase
 * @param {Step} step any of those shared
 */
export function startNative({ program, hasLlama }, benchCase, step) {
  const { length } = step.logits;
  const child = spawn(program, [ROWS_FILE, String(length)], { stdio: ['pipe', 'pipe', 'inherit'] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  /** @type {(word: string, numbers?: number[]) => unknown} */
  const send = (word, numbers = []) =>
    child.stdin.write(`${word} ${numbers.length} ${numbers.join(' ')}\n`);

  // The native program has no table, and Top-W's shortcut would read none on real rows.
  const chain = benchCase.chain.map((stage) =>
    stage.type.startsWith('topW') ? { ...stage, geometry: 0 } : stage,
  );
  for (const { code, numbers } of normalizeChain(chain).map(encodeStage))
    send('stage', [code, ...numbers]);
  if (benchCase.history) send('history', benchCase.history(step));
  if (benchCase.mask) send('mask', [...benchCase.mask(length)]);
  if (benchCase.options?.logprobs) send('logprobs', [benchCase.options.logprobs]);

  /** @type {(word: string) => Contender} */
  const contender = (word) => async () => {
    send(word);
    const { value } = await lines.next();
    if (!value) throw new Error(`${program} failed on ${benchCase.name}`);
    return value.trim().split(' ').map(Number);
  };
  const inLlama = hasLlama && chain.every(({ type }) => IN_LLAMA.includes(type));
  return {
    native: contender('sieve'),
    llama: inLlama ? contender('llama') : undefined,
    stop: () => child.stdin.end(),
  };
}
