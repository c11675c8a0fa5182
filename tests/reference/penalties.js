// The stages that change or ban chosen tokens, most of them by the history.
import { decode, spansOf } from './decode.js';
import { range, sum } from './math.js';

const lastOf = (tokens, window) =>
  window < 0 ? tokens : tokens.slice(Math.max(tokens.length - window, 0));

const occursAt = (tokens, start, sequence) => sequence.every((id, i) => tokens[start + i] === id);

export function logitBias(list, { bias = {}, ban = [] }) {
  list.ban(ban);
  list.adjust(new Map(Object.entries(bias).map(([id, add]) => [Number(id), { add }])));
}

export function penalties(
  list,
  { repeat = 1, frequency = 0, presence = 0, window = 64, scope = 'all', exempt = [] },
  { history, replyLength },
) {
  const counts = new Map();
  for (const id of lastOf(scope === 'reply' ? lastOf(history, replyLength) : history, window)) {
    counts.set(id, (counts.get(id) ?? 0) + 1);
  }
  for (const id of exempt) counts.delete(id);
  list.adjust(
    new Map([...counts].map(([id, c]) => [id, { repeat, add: -c * frequency - presence }])),
  );
}

export function noRepeatNgram(list, { n }, { history }) {
  if (n === 0 || history.length < n) return;
  const stem = lastOf(history, n - 1);
  const starts = range(history.length - n + 1).filter((start) => occursAt(history, start, stem));
  list.ban(starts.map((start) => history[start + n - 1]));
}

/** As in llama.cpp, the last breaker is the one that starts last, and the longest of those. */
function tokensSinceBreaker(tokens, breakers) {
  for (let start = tokens.length - 1; start >= 0; start--) {
    const found = breakers.filter((breaker) => occursAt(tokens, start, breaker));
    if (found.length > 0)
      return tokens.length - start - Math.max(...found.map(({ length }) => length));
  }
  return tokens.length;
}

export function dry(
  list,
  {
    multiplier,
    base = 1.75,
    allowedLength = 2,
    window = -1,
    breakers: given = [],
    scope = 'all',
    exempt = [],
  },
  { history, replyLength, heard, vocabulary },
) {
  if (multiplier === 0) return;
  const tokens = lastOf(scope === 'reply' ? lastOf(history, replyLength) : history, window);
  const breakers = given.filter((breaker) => typeof breaker !== 'string');
  const strings = given.filter((breaker) => typeof breaker === 'string');
  const countIn = (ids) =>
    sum(strings.map((text) => spansOf(decode(vocabulary, ids), text).length));
  const lastBreak = heard.findLastIndex(
    (_, i) => countIn(heard.slice(0, i + 1)) > countIn(heard.slice(0, i)),
  );
  const limit = Math.min(tokensSinceBreaker(tokens, breakers), heard.length - 1 - lastBreak);
  const longest = new Map();
  for (let next = 1; next < tokens.length; next++) {
    let m = 0;
    while (m < Math.min(next, limit) && tokens[next - 1 - m] === tokens.at(-1 - m)) m++;
    longest.set(tokens[next], Math.max(m, longest.get(tokens[next]) ?? 0));
  }
  for (const breaker of breakers) if (breaker.length === 1) longest.delete(breaker[0]);
  for (const id of longest.keys()) if (exempt.includes(id) || countIn([id]) > 0) longest.delete(id);

  const cap = base > 1.000001 ? Math.floor(88.7228391 / Math.log(base)) : Infinity;
  const penalty = (m) => multiplier * base ** Math.min(m - allowedLength, cap);
  const repeats = [...longest].filter(([, m]) => m >= allowedLength);
  list.adjust(new Map(repeats.map(([id, m]) => [id, { add: -penalty(m) }])));
}
