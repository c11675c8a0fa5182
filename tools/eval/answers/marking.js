// The built-in checks: whether a reply, without its thinking, gives a problem's answer.
import { lastBox } from './boxes.js';
import { isSameAnswer } from './compare.js';
import { answerField, boxOrRest, finalChoice, finalClaim } from './final.js';
import { finalNumber } from './final-number.js';
import { asNumber, isSameNumber } from './numbers.js';
import { respell } from './spelling.js';

/** Results record it. Raise it whenever a reply may get another mark. */
export const MARKING = 2;

/** @param {string} answer */
const unboxed = (answer) => lastBox(answer) ?? answer;

/** @param {string} answer */
export const numberOf = (answer) => asNumber(respell(unboxed(answer)));

/** @param {string} answer */
const letterOf = (answer) => respell(unboxed(answer)).match(/^[\s$(]*([A-J])[\s$).]*$/)?.[1];

/** The last number of \frac{\sqrt{16}}{2}, of (3, 4) or of x > 4 is not what it says. */
const FORMULA = /\\sqrt|\\frac|[<>≤≥≠±≈]|[([][^()[\]]*,(?!\d{3})[^()[\]]*[)\]]/;
const WORD = /(?<![\\a-z])[a-z]{3}/i;

/**
 * "1/3 ≈ 0.33" gives both values.
 * @type {(given: string, wanted: string) => boolean}
 */
function says(given, wanted) {
  const rounded = given.split(/≈|\\approx/).at(-1) ?? given;
  return isSameAnswer(given, wanted) || (rounded !== given && isSameAnswer(rounded, wanted));
}

/** @type {(reply: string, answer: string) => boolean} */
function givesAnswer(reply, answer) {
  const { box, rest } = boxOrRest(answerField(reply) ?? reply);
  const letter = letterOf(answer);
  if (letter) return finalChoice(respell(box ?? rest)) === letter;
  if (box !== undefined) return says(box, unboxed(answer));

  const claim = finalClaim(rest) ?? '';
  const isFormula = FORMULA.test(respell(claim)) && !WORD.test(respell(claim));
  const number = numberOf(answer);
  if (number && !isFormula) return isSameNumber(finalNumber(rest), number);
  return says(claim, unboxed(answer));
}

/** @type {Record<string, (reply: string, problem: { answer: string }) => boolean>} */
export const CHECKS = {
  auto: (reply, problem) => CHECKS.exact(reply, problem) || givesAnswer(reply, problem.answer),

  exact: (reply, { answer }) => reply.trim().normalize() === answer.trim().normalize(),

  numeric: (reply, { answer }) => givesAnswer(reply, answer),

  boxed(reply, { answer }) {
    const { box } = boxOrRest(reply);
    return box !== undefined && givesAnswer(`\\boxed{${box}}`, answer);
  },
};
