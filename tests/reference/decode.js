// Text by brute force: join the tokens' bytes, decode all of them, and search.

export const bytesOf = (vocabulary, ids) =>
  Buffer.concat(ids.filter((id) => id < vocabulary.size).map((id) => vocabulary.bytes(id)));

/** Without a last character that is not yet whole. */
export const decode = (vocabulary, ids) =>
  new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytesOf(vocabulary, ids), { stream: true });

/** Overlapping ones count. */
export function occurrences(text, phrase, { ignoreCase = false, wordStart = false } = {}) {
  const literal = Array.from(phrase, (c) => `\\u{${c.codePointAt(0).toString(16)}}`).join('');
  const before = wordStart ? '(?<![\\p{L}\\p{N}])' : '';
  return [...text.matchAll(new RegExp(`${before}(?=${literal})`, ignoreCase ? 'giu' : 'gu'))]
    .length;
}
