// Reads problems from JSON Lines or a JSON array.
import { lastBox } from './answers/boxes.js';
import { within } from './files.js';

/**
 * @typedef {object} Problem
 * @property {string} place where it stands in its file, such as "line 3"
 * @property {string} prompt
 * @property {string} answer empty if it has none as text, which only the user's own check allows
 * @property {object} [fields] what the user's own check gets
 */

/** @param {{ answer?: unknown, solution?: unknown }} fields */
function answerText({ answer, solution }) {
  // MATH has only a worked solution.
  const given = answer ?? (typeof solution === 'string' ? lastBox(solution) : undefined);
  if (typeof given === 'number') {
    if (Math.abs(given) <= Number.MAX_SAFE_INTEGER) return String(given);
    throw new Error('"answer" is too large to keep its digits; put it in quotes');
  }
  if (typeof given !== 'string') return undefined;
  // GSM8K puts the working first.
  return given.includes('####') ? given.slice(given.lastIndexOf('####') + 4).trim() : given;
}

/**
 * @param {any} fields
 * @param {number} line
 * @param {boolean} needsAnswer
 */
function readProblem(fields, line, needsAnswer) {
  const prompt = fields?.prompt ?? fields?.question ?? fields?.problem;
  if (typeof prompt !== 'string' || !prompt.trim()) {
    throw new Error('expected an object with text in "prompt", "question" or "problem"');
  }
  const answer = answerText(fields);
  if (needsAnswer && answer === undefined) {
    throw new Error('"answer" must be a string or a number, unless --check names a module');
  }
  if (needsAnswer && !answer?.trim()) throw new Error('"answer" is empty');
  return {
    prompt,
    answer: answer ?? '',
    fields: { ...fields, line, prompt, answer: answer ?? fields.answer },
  };
}

/**
 * @param {string} text
 * @param {{ needsAnswer?: boolean }} [options]
 * @returns {Problem[]}
 */
export function parseProblems(text, { needsAnswer = true } = {}) {
  const parse = (/** @type {string} */ json) => within('not JSON', () => JSON.parse(json.trim()));
  /** @type {(unit: string, i: number, fields: () => unknown) => Problem} */
  const problemAt = (unit, i, fields) => {
    const place = `${unit} ${i + 1}`;
    return { place, ...within(place, () => readProblem(fields(), i + 1, needsAnswer)) };
  };
  const problems = text.trimStart().startsWith('[')
    ? /** @type {unknown[]} */ (parse(text)).map((item, i) => problemAt('item', i, () => item))
    : text
        .split('\n')
        .flatMap((line, i) => (line.trim() ? problemAt('line', i, () => parse(line)) : []));
  if (problems.length === 0) throw new Error('there are no problems in it');
  return problems;
}
