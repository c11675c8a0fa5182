// Decides whether a reply is right.
import { existsSync } from 'node:fs';
import { isSameAnswer } from './answers/compare.js';
import { finalNumber } from './answers/final.js';
import { asNumber, isSameNumber } from './answers/numbers.js';
import { lastBox, respell } from './answers/spelling.js';
import { errorAt } from './files.js';
import { startOwnCheck } from './own-check.js';

/** @import { Problem } from './problems.js' */

/**
 * @typedef {object} Check
 * @property {string} name
 * @property {(reply: string, problem: Problem) => Promise<boolean>} isRight
 */

/** @param {string} answer */
const unboxed = (answer) => lastBox(answer) ?? answer;

/** @param {string} answer */
const numberOf = (answer) => asNumber(respell(unboxed(answer)));

/** @type {Record<string, (reply: string, problem: { answer: string }) => boolean>} */
export const CHECKS = {
  exact: (reply, { answer }) => reply.trim().normalize() === answer.trim().normalize(),

  numeric: (reply, { answer }) => isSameNumber(finalNumber(reply), numberOf(answer)),

  boxed(reply, { answer }) {
    const box = lastBox(reply);
    return box !== undefined && isSameAnswer(box, unboxed(answer));
  },

  auto(reply, problem) {
    if (CHECKS.exact(reply, problem)) return true;
    return CHECKS[numberOf(problem.answer) ? 'numeric' : 'boxed'](reply, problem);
  },
};

/** @param {string | undefined} choice */
export const isOwnCheck = (choice) => choice !== undefined && !Object.hasOwn(CHECKS, choice);

/**
 * @param {string | undefined} choice a key of CHECKS, or a module's path
 * @param {Problem[]} problems
 * @param {number} timeout the seconds that a module has for one reply
 * @returns {Promise<Check>}
 */
export async function loadCheck(choice, problems, timeout) {
  if (choice !== undefined && isOwnCheck(choice)) {
    if (!existsSync(choice)) {
      const names = Object.keys(CHECKS).join(', ');
      throw new Error(`--check is '${choice}'; it must be ${names} or a module's path`);
    }
    const ask = await startOwnCheck(choice, timeout);
    return {
      name: choice,
      isRight: (reply, { fields = {}, place }) =>
        ask(reply, fields).catch((cause) => {
          throw errorAt(`${choice} failed on ${place}'s problem`, cause);
        }),
    };
  }

  const wordy = problems.find(({ answer }) => !numberOf(answer));
  const name = choice ?? (wordy ? 'auto' : 'numeric');
  if (name === 'numeric' && wordy) {
    throw new Error(`${wordy.place}: the answer '${wordy.answer}' is not a number`);
  }
  return { name, isRight: async (reply, problem) => CHECKS[name](reply, problem) };
}
