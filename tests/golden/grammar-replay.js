// Runs a grammar script, as ../native/grammar_replay.c does; README.md has the commands. It runs in
// browsers too.
import { engineFor } from '../../web/grammar/engine.js';
import { Grammar } from '../../web/grammar/grammar.js';
import { createVocabulary } from '../../web/text/index.js';

const [CONTROL, END] = ['c', 'e'];
export const hexOf = (bytes) => Array.from(bytes, (b) => b.toString(16).padStart(2, '0')).join('');
const bytesOf = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));

/** The result of each `reply` and `step`, as the script has them. */
export const expectedResults = (script) =>
  [...script.matchAll(/ = (.*)/g)].map(([, result]) => result);

export function stepResult(matcher) {
  let hash = 0x811c9dc5;
  for (const word of matcher.allowed()) hash = Math.imul(hash ^ word, 0x01000193);
  const forced = hexOf(new TextEncoder().encode(matcher.forcedText()));
  return `${hash >>> 0} ${Number(matcher.isComplete)} x${forced}`;
}

export async function replay(script) {
  const results = [];
  let vocabulary, grammar, matcher;
  for (const line of script.split('\n')) {
    const [command, first, ...rest] = line.split(' ');
    if (command === 'tokens') {
      const idsOf = (kind) => [...rest.keys()].filter((id) => rest[id][0] === kind);
      const tokens = rest.map((token) => bytesOf(token.slice(1)));
      vocabulary = createVocabulary(tokens, {
        endTokens: idsOf(END),
        controlTokens: idsOf(CONTROL),
      });
    } else if (command === 'program') {
      grammar = new Grammar(
        await engineFor(vocabulary),
        vocabulary,
        Uint32Array.from(rest, Number),
      );
    } else if (command === 'reply') {
      matcher = grammar.matcher({ maxTokens: Number(first) || null });
      results.push(String(grammar.minTokens));
    } else if (command === 'step') {
      const result = stepResult(matcher);
      matcher.accept(Number(first));
      results.push(`${result} ${Number(matcher.wasLimited)}`);
    }
  }
  return results;
}
