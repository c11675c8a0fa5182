// The engines that bench/grammar.js times. Each reads a schema, and then a valid text of it.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cachePath } from '../scripts/cache.js';
import { createGrammar } from '../web/grammar/index.js';

/** @import { Vocabulary } from '../web/core/types.js' */

/**
 * @typedef {{ schema: object, text: string }} Case
 * @typedef {number[] | null} Times ms to the first mask and then for each token; null if refused
 * @typedef {(schema: object, tokens: number[]) => Promise<Times>} Timer
 */

const LLGUIDANCE = 'llguidance==1.9.1';

/**
 * It also splits the texts into tokens, since it allows only the tokenizer's own split of forced text.
 * @param {{ tokenizer: object, endToken: number, cases: Case[], rounds: number }} job
 * @returns {{ setUp: number, tokens: number[][], rounds: Times[][] }}
 */
export function runLlguidance(job) {
  const folder = cachePath(LLGUIDANCE.replace('==', '-'));
  const python = join(folder, 'bin', 'python');
  if (!existsSync(python)) execFileSync('python3', ['-m', 'venv', folder]);
  execFileSync(python, [
    '-m',
    'pip',
    'install',
    '--quiet',
    '--disable-pip-version-check',
    LLGUIDANCE,
  ]);
  const script = fileURLToPath(new URL('grammar_llguidance.py', import.meta.url));
  const input = JSON.stringify(job);
  return JSON.parse(
    execFileSync(python, [script], { input, encoding: 'utf8', maxBuffer: 2 ** 30 }),
  );
}

/**
 * @param {Vocabulary} vocabulary
 * @param {number} [maxTokens]
 * @returns {Promise<Timer>}
 */
export async function sieveTimer(vocabulary, maxTokens) {
  await createGrammar({ vocabulary, choices: [''] });
  return async (schema, tokens) => {
    let start = performance.now();
    try {
      const grammar = await createGrammar({ vocabulary, schema, loose: true });
      const matcher = grammar.matcher({ maxTokens });
      matcher.allowed();
      const times = [performance.now() - start];
      for (const token of tokens) {
        start = performance.now();
        matcher.accept(token);
        matcher.allowed();
        times.push(performance.now() - start);
      }
      return times;
    } catch (error) {
      if (/** @type {Error} */ (error).name === 'SieveError') return null;
      throw error;
    }
  };
}

/**
 * @param {any} tokenizer a parsed tokenizer.json
 * @param {number} endToken
 * @returns {Promise<Timer>}
 */
export async function xgrammarTimer({ model }, endToken) {
  // The package is a browser script: it reads `location`, and leaves itself in a global.
  const host = /** @type {any} */ (globalThis);
  host.location ??= new URL(import.meta.url);
  await import('@mlc-ai/web-xgrammar');
  const { GrammarCompiler, GrammarMatcher, TokenizerInfo } = host.xgrammar;
  const [pieces, kind] = model.byte_fallback
    ? [model.vocab.map((/** @type {string[]} */ [piece]) => piece), 'byte_fallback']
    : [Object.keys(model.vocab).sort((a, b) => model.vocab[a] - model.vocab[b]), 'byte_level'];
  const info = await TokenizerInfo.createTokenizerInfo(pieces, kind, false, pieces.length, [
    endToken,
  ]);
  const compiler = await GrammarCompiler.createGrammarCompiler(info, false);

  return async (schema, tokens) => {
    let start = performance.now();
    const grammar = await compiler
      .compileJSONSchema(JSON.stringify(schema), true, undefined, undefined, false)
      .catch(() => null);
    if (!grammar) return null;
    const matcher = await GrammarMatcher.createGrammarMatcher(grammar);
    await matcher.getNextTokenBitmask();
    const times = [performance.now() - start];
    for (const token of tokens) {
      start = performance.now();
      if (!matcher.acceptToken(token)) break;
      await matcher.getNextTokenBitmask();
      times.push(performance.now() - start);
    }
    matcher.dispose();
    grammar.dispose();
    return times.length > tokens.length ? times : null;
  };
}
