// Text by brute force: join the tokens' bytes, decode all of them, and search.

export const bytesOf = (vocabulary, ids) =>
  Buffer.concat(ids.filter((id) => id < vocabulary.size).map((id) => vocabulary.bytes(id)));

/** Without a last character that is not yet whole. */
export const decode = (vocabulary, ids) =>
  new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytesOf(vocabulary, ids), { stream: true });

const UNSPACED = 'Han Hira Kana Bopo Yiii Thai Laoo Khmr Mymr Tibt Tale Talu Lana Tavt Java Bali';
const unspaced = UNSPACED.replace(/\w+ ?/g, (script) => `\\p{scx=${script.trim()}}`);
const WORD = `[[\\p{L}\\p{N}\\p{Mn}\\p{Mc}]--\\p{VS}--[[${unspaced}]--\\p{scx=Latn}]]`;
const INSIDE_WORD = new RegExp(`(?<=${WORD})(?=${WORD})`, 'vy');

export function isInsideWord(text, index) {
  INSIDE_WORD.lastIndex = index;
  return INSIDE_WORD.test(text);
}

export const straightened = (text) =>
  text
    .replace(/[‘’‚‛‹›ʼ＇]/g, "'")
    .replace(/[“”„‟«»＂]/g, '"')
    .replace(/[\u00a0\u2000-\u200a\u202f\u205f\u3000]/g, ' ');

/** Where each one starts and ends. Overlapping ones count. */
export function spansOf(text, phrase, ignoreCase) {
  const literal = Array.from(phrase, (c) => `\\u{${c.codePointAt(0).toString(16)}}`).join('');
  const pattern = new RegExp(`(?=(${literal}))`, ignoreCase ? 'giu' : 'gu');
  return [...text.matchAll(pattern)].map(({ index, 1: found }) => [index, index + found.length]);
}

/** As banPhrases counts them. `next` stands for whatever follows the text. */
export function occurrences(given, phrase, { ignoreCase, wordStart, wholeWord } = {}, next = '') {
  const text = straightened(given);
  return spansOf(text, straightened(phrase), ignoreCase).filter(
    ([start, end]) =>
      !((wordStart || wholeWord) && isInsideWord(text, start)) &&
      !(wholeWord && isInsideWord(text + next, end)),
  ).length;
}
