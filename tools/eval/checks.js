// Decides whether a reply is right, by a built-in check or by the user's own.
import { existsSync } from 'node:fs';
import { createContext, Script } from 'node:vm';
import { resetAlgebra } from './answers/algebra.js';
import { withoutThinking } from './answers/final.js';
import { CHECKS, MARKING, numberOf } from './answers/marking.js';
import { errorAt } from './files.js';
import { startOwnCheck } from './own-check.js';

/** @import { Problem } from './problems.js' */

/**
 * @typedef {object} Check
 * @property {string} name
 * @property {number} marking the version of the rules
 * @property {(reply: string, problem: Problem) => Promise<boolean | undefined>} isRight undefined
 *   if a built-in check ran out of time
 */

/** What a built-in check has for one reply, which may ask for 1000000000! */
const MARKING_SECONDS = 5;

// A script's timeout is the one way to stop synchronous code in its own thread.
const [context, callWork] = [createContext({}), new Script('work()')];

/** @param {() => boolean} work */
function inTime(work) {
  try {
    Object.assign(context, { work });
    return callWork.runInContext(context, { timeout: 1000 * MARKING_SECONDS });
  } catch (error) {
    const { code, name } = /** @type {NodeJS.ErrnoException} */ (error);
    // Brackets nested thousands deep overflow the stack.
    if (code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT' && name !== 'RangeError') throw error;
    resetAlgebra();
    return undefined;
  }
}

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
      marking: MARKING,
      isRight: (reply, { fields = {}, place }) =>
        ask(withoutThinking(reply), fields).catch((cause) => {
          throw errorAt(`${choice} failed on ${place}'s problem`, cause);
        }),
    };
  }

  const wordy = problems.find(({ answer }) => !numberOf(answer));
  const name = choice ?? (wordy ? 'auto' : 'numeric');
  if (name === 'numeric' && wordy) {
    throw new Error(`${wordy.place}: the answer '${wordy.answer}' is not a number`);
  }

  // Replies to one problem come together, and often repeat.
  let known = { problem: {}, marks: new Map() };
  return {
    name,
    marking: MARKING,
    async isRight(reply, problem) {
      if (known.problem !== problem) known = { problem, marks: new Map() };
      const mark = () => CHECKS[name](withoutThinking(reply), problem);
      if (!known.marks.has(reply)) known.marks.set(reply, inTime(mark));
      return known.marks.get(reply);
    },
  };
}
