// The built-in checks: whether a reply, without its thinking, gives a problem's answer.
import { lastBox } from './boxes.js';
import { isSameAnswer, repeatsQuestion } from './compare.js';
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
const FORMULA = /\\(?!times|div)[a-z]|[\d)]\^|[<>≤≥≠±≈]|[([][^()[\]]*,(?!\d{3})[^()[\]]*[)\]]/;
const WORD = /(?<![\\a-z])[a-z]{3}/i;

/** @typedef {{ answer: string, prompt?: string }} Question */

/** @type {(reply: string, problem: Question) => boolean} */
function givesAnswer(reply, { answer, prompt = '' }) {
  const wanted = unboxed(answer);
  /** @param {string} given in which "1/3 ≈ 0.33" gives both values */
  const says = (given) =>
    [...new Set([given, given.split(/≈|\\approx/).at(-1) ?? ''])].some(
      (value) => isSameAnswer(value, wanted) && !repeatsQuestion(value, wanted, prompt),
    );

  const { box, rest } = boxOrRest(answerField(reply) ?? reply);
  const letter = letterOf(answer);
  if (letter) return finalChoice(respell(box ?? rest)) === letter;
  if (box !== undefined) return says(box);

  const claim = finalClaim(rest) ?? '';
  const isFormula = FORMULA.test(respell(claim)) && !WORD.test(respell(claim));
  if (isFormula || !numberOf(answer)) return says(claim);
  const number = finalNumber(rest);
  if (!number || repeatsQuestion(number.spelled, wanted, prompt)) return false;
  return isSameNumber(number, numberOf(answer));
}

/** @type {Record<string, (reply: string, problem: Question) => boolean>} */
export const CHECKS = {
  auto: (reply, problem) => CHECKS.exact(reply, problem) || givesAnswer(reply, problem),

  exact: (reply, { answer }) => reply.trim().normalize() === answer.trim().normalize(),

  numeric: givesAnswer,

  boxed(reply, problem) {
    const { box } = boxOrRest(reply);
    return box !== undefined && givesAnswer(`\\boxed{${box}}`, problem);
  },
};
