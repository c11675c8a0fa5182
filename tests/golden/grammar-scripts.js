// Writes grammar scripts, with the results of the wasm. Run by itself, it prints one for the cases
// of ../grammar/cases.js: node tests/golden/grammar-scripts.js SEED
import { fileURLToPath } from 'node:url';
import { createGrammar } from '../../web/grammar/index.js';
import { createVocabulary } from '../../web/text/index.js';
import { CASES, nameOf } from '../grammar/cases.js';
import { AWKWARD_TOKENS, byteVocabulary, randomFrom, walk } from '../grammar/walks.js';
import { hexOf, stepResult } from './grammar-replay.js';

/**
 * For each case that compiles, a reply with no limit that is cut short, and one with a tight limit.
 */
export async function grammarScript(vocabulary, cases, seed, steps = 10) {
  const kindOf = (id) =>
    vocabulary.endTokens.includes(id) ? 'e' : vocabulary.isControl(id) ? 'c' : 'x';
  const tokens = Array.from(
    { length: vocabulary.size },
    (_, id) => kindOf(id) + hexOf(vocabulary.bytes(id)),
  );
  const lines = [`tokens ${tokens.length} ${tokens.join(' ')}`];
  const random = randomFrom(seed);
  for (const options of cases) {
    let grammar, minTokens;
    try {
      grammar = await createGrammar({ ...options, vocabulary });
      minTokens = grammar.minTokens;
    } catch (error) {
      if (error.name === 'SieveError') continue;
      throw error;
    }
    const { program } = grammar;
    lines.push(
      `# ${nameOf(options).replace(/[^ -<>-~]/g, '?')}`,
      `program ${program.length} ${program.join(' ')}`,
    );
    for (const maxTokens of [0, minTokens + Math.floor(steps * random())]) {
      const create = () => grammar.matcher({ maxTokens: maxTokens || null });
      const matcher = create();
      lines.push(`reply ${maxTokens} = ${minTokens}`);
      for (const token of walk(create(), vocabulary, random, { steps: maxTokens || steps })) {
        const result = stepResult(matcher);
        matcher.accept(token);
        lines.push(`step ${token} = ${result} ${Number(matcher.wasLimited)}`);
      }
    }
  }
  return `${lines.join('\n')}\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const seed = Number(process.argv[2]);
  const awkward = byteVocabulary(['<tool>', ...AWKWARD_TOKENS], { controlTokens: [257] });
  const words = createVocabulary(['<end>', 'yes', 'no', ' way', 'é', 'hello', 'ab', 'a', 'c'], {
    endTokens: [0],
  });
  // The largest programs would make a large file, and show nothing more.
  const isSmall = async (options) =>
    (await createGrammar({ ...options, vocabulary: awkward })).program.length < 2500;
  const small = [];
  for (const options of CASES) if (await isSmall(options)) small.push(options);
  process.stdout.write(
    (await grammarScript(awkward, small, seed)) +
      (await grammarScript(words, CASES.slice(0, 4), seed)),
  );
}
