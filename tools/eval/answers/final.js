// Finds the part of a reply that is its answer.
import { boxesIn, lastBox, lastRun } from './boxes.js';

const THINKING_END = /^[^]*(?:<\/think(?:ing)?>|\[\/THINK\])/;
const THINKING_START = /^\s*(?:<think(?:ing)?>|\[THINK\])/;

/**
 * For thinking whose tags are plain text to the tokenizer, and for replies in older journals.
 * @param {string} reply
 */
export function withoutThinking(reply) {
  const rest = reply.replace(THINKING_END, '');
  return THINKING_START.test(rest) ? '' : rest;
}

/**
 * A reply in JSON, as a schema asks for, answers in its field "answer".
 * @param {string} reply
 */
export function answerField(reply) {
  try {
    const { answer } = JSON.parse(reply);
    return ['string', 'number'].includes(typeof answer) ? String(answer) : undefined;
  } catch {
    return undefined;
  }
}

/** A dollar sign before a digit closes no formula: "$5 or $6" is money. */
const MATH = /\$\$([^]+?)\$\$|\\\[([^]+?)\\\]|\\\((.+?)\\\)|(?<!\\)\$((?:\\.|[^$\\\n])+)\$(?!\d)/g;

/** @param {string} text */
const formulasIn = (text) =>
  Array.from(text.matchAll(MATH), (match) => ({
    content: match.slice(1).join(''),
    start: match.index,
    end: match.index + match[0].length,
  }));

/** Up to the end of its sentence, or to a reason. Formulas are kept whole. */
const CLAIM = String.raw`(?:${MATH.source}|(?![.!?](?:[\s*"]|$)|,? (?:because|since|which)\b).)*`;
/** What leads to a stated answer. Of "Final Answer: The final answer is", the second counts. */
export const ANSWER_IS =
  String.raw`\b(?<final>final )?answers?` +
  String.raw`(?:\**[:\n]|(?: to [^.:\n]{1,40}?)? (?<verb>is|are|would be|should be)\b:?)` +
  String.raw`(?![\s*]*the (?:final )?answer)`;
const STATEMENT = new RegExp(String.raw`${ANSWER_IS}[\s*"]*(?<claim>${CLAIM})`, 'gi');

/**
 * What "The answer is …" and "Answer: …" say.
 * @param {string} text
 */
const statementsIn = (text) =>
  Array.from(text.matchAll(STATEMENT), ({ groups = {} }) => ({
    claim: groups.claim.replace(/[\s*"]+$/, ''),
    isFinal: groups.final !== undefined,
  })).filter(({ claim }) => claim);

/**
 * The last box, unless a final answer is stated after it.
 * @param {string} reply
 * @returns {{ box?: string, rest: string }} `rest` is the text to search if there is no `box`
 */
export function boxOrRest(reply) {
  const rest = reply.slice(boxesIn(reply).at(-1)?.end);
  const isOverruled = statementsIn(rest).some(
    ({ claim, isFinal }) => isFinal && /[\d$\\]|^\(?[A-J]\b/.test(claim) && !/\bbox/.test(claim),
  );
  return { box: isOverruled ? undefined : lastBox(reply), rest };
}

/** @param {string} text */
function lastSentence(text) {
  const masked = text.replace(MATH, (formula) => '$'.repeat(formula.length));
  const sentences = Array.from(masked.matchAll(/(\S.*?)(?:[.!?](?=\s|$)|$)/gm));
  // Courtesies may follow the result.
  const last = sentences.findLast(([one]) => /[\d$=]/.test(one)) ?? sentences.at(-1);
  return last ? text.slice(last.index, last.index + last[1].length) : '';
}

/**
 * The answer of a reply with no box, in its last statement of one or else its last sentence: the
 * formulas that end it, or what follows its last "is".
 * @param {string} text
 */
export function finalClaim(text) {
  const sentence = statementsIn(text).at(-1)?.claim ?? lastSentence(text);
  const formulas = formulasIn(sentence);
  const last = formulas.at(-1);
  if (last && !/\d/.test(sentence.slice(last.end))) {
    const isDenied = /(?:\bnot|n't)(?: be)? *$/.test(sentence.slice(0, last.start));
    return isDenied ? undefined : lastRun(sentence, formulas);
  }
  return sentence.split(/\b(?:is|are|equals|get)\b:?|: |^(?:so|thus|hence|therefore)\b,?/i).at(-1);
}

const CHOICE =
  /^[\s*$]*(?:(?:[Oo]ption|[Cc]hoice) )?[\s*$]*(?:\(([A-J])\)|([A-J])(?=[).:,]|[\s*$]*$))(?<rest>.*)/s;

/**
 * The letter that a reply chooses: "B", "(B) 12", "The answer is option B".
 * @param {string} text respelled
 */
export function finalChoice(text) {
  const claims = [statementsIn(text).at(-1)?.claim, text, finalClaim(text)];
  const match = claims.map((claim) => claim?.match(CHOICE)).find(Boolean);
  // A reply that goes on to another letter lists the options, or hedges.
  const namesOther = /(?:\(|^|\b(?:or|and) |, )[A-J](?:[).]|[\s*$]*$)/m.test(
    match?.groups?.rest ?? '',
  );
  return namesOther ? undefined : (match?.[1] ?? match?.[2]);
}
