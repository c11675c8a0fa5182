// Enough of a sampler, on the native replay program, to run the known-answer vectors.
import { STAGES } from 'logit-sieve';
import { encodeStage } from './positional.js';
import { replayNatively } from './native.js';

/** Unchecked, so that it is the C code that refuses a bad value. */
function stageLine(stage) {
  const defaults = Object.entries(STAGES[stage.type].params).map(([key, info]) => [
    key,
    info.default,
  ]);
  const { code, numbers } = encodeStage({ ...Object.fromEntries(defaults), ...stage });
  return ['stage', code, numbers.length, ...numbers].join(' ');
}

export function nativeSampler(program, { chain, embeddings, tokenCount, nan }) {
  let history = [];
  const run = (row, command) => {
    const { dim, data } = embeddings ?? {};
    const lines = [
      'case',
      ...chain.map(stageLine),
      embeddings ? `table ${data.length / dim} ${dim} values ${data.join(' ')}` : '',
      `sampler ${row.length} ${tokenCount ?? row.length} 0 ${+(nan === 'mask')} 8192`,
      `accept 0 ${history.length} ${history.join(' ')}`,
      `row values ${row.join(' ')}`,
      command,
    ];
    const [result] = replayNatively(program, lines.join('\n'));
    if (/^[A-Z]/.test(result)) throw Object.assign(new Error(result), { code: result });
    return result;
  };
  return {
    accept: (tokens) => (history = tokens),
    sample: (row, { uniform }) => Number(run(row, `draw ${uniform}`)),
    filter(row) {
      const pairs = run(row, 'list')
        .split(' ')
        .map((pair) => pair.split(':').map(Number));
      return { ids: pairs.map(([id]) => id), probs: pairs.map(([, p]) => p) };
    },
  };
}
