// Finds \boxed{} and \fbox{}.

/** @typedef {{ content: string, start: number, end: number }} Part a part of a text */

/**
 * Empty boxes, as a model repeats them from its instructions, are passed over.
 * @param {string} text
 * @returns {Part[]}
 */
export function boxesIn(text) {
  const boxes = [];
  let [depth, start, inside] = [0, 0, 0];
  const marks = /(?<box>\\(?:boxed|fbox)(?:\s*\{| +(?<bare>[^\s{$]+)))|\\.|[{}]/gs;
  for (const { 0: mark, index, groups: { box, bare } = {} } of text.matchAll(marks)) {
    const end = index + mark.length;
    if (bare) boxes.push({ content: bare, start: index, end });
    // A box inside another, or after one that was left open, takes its place.
    else if (box) [depth, start, inside] = [1, index, end];
    else if (depth > 0 && mark === '{') depth++;
    else if (depth > 0 && mark === '}' && --depth === 0) {
      boxes.push({ content: text.slice(inside, index), start, end });
    }
  }
  // A reply that was cut off inside its last box has not settled on an earlier one.
  if (depth > 0) return [{ content: '', start, end: inside }];
  return boxes.filter(({ content }) => content.trim());
}

/** What stands between two parts of one answer: a comma, "and", "or", or a label such as (b). */
const JOINT = /^,?$|^.{0,20}\b(?:and|or)\b.{0,20}$|^[,;.]? *(?:part )?\(?[b-e2-5]\):?$/is;
const NEXT_STEP = /[.!?] |\b(?:so|thus|hence|therefore|then|total|gives?|gets?|not?)\b/i;
const NAMED = /(?<![\w\\+\-*/^] ?)([a-z](?:_\{?\w+\}?)?) *= *$/i;

/** @param {string} gap */
function isJoint(gap) {
  const words = gap.replace(NAMED, '').replace(/\\(?:q?quad|text|[()[\], ])|[${}*\s]/g, ' ');
  const plain = words.replace(/ +/g, ' ').trim();
  return JOINT.test(plain) && (/\)/.test(plain) || !NEXT_STEP.test(plain));
}

/**
 * The last of a text's parts, as a list with those that are joined to it.
 * @param {string} text
 * @param {Part[]} parts
 */
export function lastRun(text, parts) {
  const gapBefore = (/** @type {number} */ i) => text.slice(parts[i - 1]?.end, parts[i].start);
  let first = parts.length - 1;
  while (first > 0 && isJoint(gapBefore(first))) first--;
  const contents = parts.slice(first).map(({ content }) => content.trim());
  if (new Set(contents).size <= 1) return contents.at(0) || undefined;
  const names = contents.map(
    (_, i) =>
      gapBefore(first + i)
        .slice(-20)
        .match(NAMED)?.[1],
  );
  return contents.map((content, i) => (names[i] ? `${names[i]} = ${content}` : content)).join(', ');
}

/** @param {string} text */
export const lastBox = (text) => lastRun(text, boxesIn(text));
