// Finds the number that a reply in prose gives as its answer.
import { ANSWER_IS } from './final.js';
import { asNumber, numbersIn } from './numbers.js';
import { respell } from './spelling.js';

/** @import { Mention } from './numbers.js' */

/** @typedef {(text: string) => Mention[]} Finder gives the numbers that are marked in one way */

/**
 * The right of the last equals sign: 7 in "3 + 4 = 7", and in "x = 7".
 * @param {string} text
 */
const result = (text) => text.split(/=|≈/).at(-1) ?? '';

/** A number, then punctuation and more, or a capitalised word. */
const HEADING = /^\W*\d+(?:[.):]\** +\S|(?: -)? +\**[A-Z][a-z])/;

/**
 * GSM8K's "#### 18", which is also how Markdown starts a heading: "#### 1. Eggs left". The first
 * counts, as a model that is not stopped goes on to questions of its own.
 * @type {Finder}
 */
function afterHashes(text) {
  const marks = Array.from(text.matchAll(/(?<!#)####(?!#)\s*(.*)/g), ([, rest]) => rest.trim());
  const answers = marks
    .filter((mark) => !HEADING.test(mark))
    .map((mark) => numbersIn(mark)[0])
    .filter((number) => number && /^[\s*$]*$/.test(number.before));
  const bare = answers.filter(({ after }) => /^[\s*$]*$/.test(after));
  return (bare.length ? bare : answers).slice(0, 1);
}

const STATEMENT = new RegExp(
  String.raw`${ANSWER_IS}[\s*$]*(?<sentence>.*?)(?=[.!?](?:\s|$)|\n|$)`,
  'gi',
);
const LEAD_IN = /^[\s*$~]*(?:(?:about|approximately|exactly|therefore|thus|that)[\s*$]+)?$/i;

/**
 * "The answer is 18" and "Answer: 18". Of several the last counts, as a model may correct itself.
 * @type {Finder}
 */
function afterAnswer(text) {
  return Array.from(text.matchAll(STATEMENT)).flatMap(({ 0: all, index, groups = {} }) => {
    // A reason may follow, with working of its own.
    const claim = result(groups.sentence.split(/ (?:because|since|as|not)\b|[,;] |(?<=\w) \(/)[0]);
    const [number] = numbersIn(claim);
    if (!number || !LEAD_IN.test(number.before)) return [];
    // The working may also start here, as prose or as a numbered list.
    const rest = text.slice(index + all.length);
    if (!groups.verb && !asNumber(claim) && /\d/.test(rest)) return [];
    if (/\n\W*1$/.test(all) && /^\.\** +\S/.test(rest)) return [];
    const isOpen = /^ *(?:or|[-+*/]|\\times) +\W?\d/.test(number.after);
    return isOpen ? { ...number, value: undefined } : number;
  });
}

/** @param {string} text */
const lastLineWithDigit = (text) => text.split('\n').findLast((line) => /\d/.test(line)) ?? '';

/**
 * "She makes **$18** in 3 days", in the last line that has a digit.
 * @type {Finder}
 */
function inBold(text) {
  return Array.from(lastLineWithDigit(text).matchAll(/\*\*(\S.*?)\*\*(?![^=]*=)/g)).flatMap(
    ([, bold]) => (!/^\d+\.$/.test(bold) && asNumber(bold)) || [],
  );
}

/**
 * "63 is the product of 9 and 7", in the last line that has a digit.
 * @type {Finder}
 */
const beforeResult = (text) =>
  numbersIn(lastLineWithDigit(text)).filter(
    (number) =>
      !isOperand(number) &&
      /^\$? is (?:the|our) (?:\w+ )?(?:answer|result|sum|product)\b[^=]*$/.test(number.after),
  );

/**
 * The 4 of "3 + 4" or of "x - 4" is working, not a result.
 * @param {Mention} number
 */
const isOperand = ({ before, after }) =>
  /(?:[\d)}]|\b[a-z]) *(?:[+÷]|\\times|\\div| [-*] ) *$/.test(before.slice(-20)) ||
  /^ *(?:[+÷]|\\times|\\div| [-*] +[\d($])/.test(after);

/** @type {Finder} */
const results = (text) =>
  numbersIn(lastLineWithDigit(text) || text).filter((number) => !isOperand(number));

/**
 * @param {string} reply
 * @returns {Mention | undefined}
 */
export function finalNumber(reply) {
  const text = respell(reply);
  for (const find of [afterHashes, afterAnswer, inBold, beforeResult, results]) {
    const number = find(text).at(-1);
    if (number) return number;
  }
  return undefined;
}
