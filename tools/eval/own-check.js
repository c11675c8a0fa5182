// Runs the user's check in a process of its own. A check may run a reply as code, so it may loop,
// exit, or leave processes behind; none of that may hang the evaluation or end it in silence.
import { fork } from 'node:child_process';
import { constants } from 'node:os';
import { errorAt } from './files.js';

const HAS_GROUPS = process.platform !== 'win32';

/** Loading may be slow where one verdict is quick. */
const LEAST_SECONDS_TO_LOAD = 60;

/** @type {Set<import('node:child_process').ChildProcess>} those that owe an answer */
const busy = new Set();

/** @param {import('node:child_process').ChildProcess} child with all that it started */
function kill({ pid = NaN }) {
  try {
    process.kill(HAS_GROUPS ? -pid : pid, 'SIGKILL');
  } catch {
    // They have all gone already.
  }
}

// An idle check leaves when we do. A busy one may be unable to, and Ctrl-C misses its group.
process.on('exit', () => busy.forEach(kill));

/** @param {NodeJS.Signals} signal */
const exitOn = (signal) => process.exit(128 + constants.signals[signal]);

/**
 * @param {string} path of a module whose default export is the check
 * @param {number} timeout in seconds
 * @returns {Promise<(reply: string, problem: object) => Promise<boolean>>} one call at a time
 */
export async function startOwnCheck(path, timeout) {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.off(signal, exitOn).on(signal, exitOn);
  const child = fork(new URL('own-check-process.js', import.meta.url), [path], {
    detached: HAS_GROUPS,
    stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
  });
  child.unref();

  /** @type {(message: { verdict?: boolean, error?: string }) => void} */
  let settle = () => {};
  /** @type {string | undefined} */
  let ending;
  child.on('message', (message) => settle(/** @type {object} */ (message)));
  child.on('error', ({ message }) => settle({ error: ending ?? message }));
  child.on('exit', (code, signal) => {
    kill(child);
    ending ??= `its process ended with ${signal ?? `code ${code}`}`;
    settle({ error: ending });
  });
  child.channel?.unref();

  /** @type {(seconds: number, hint?: string) => Promise<boolean>} */
  const answer = (seconds, hint = '') =>
    new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        ending = `it gave no answer in ${seconds} s${hint}`;
        kill(child);
        settle({ error: ending });
      }, 1000 * seconds);
      busy.add(child);
      settle = ({ verdict = false, error }) => {
        clearTimeout(timer);
        busy.delete(child);
        if (error === undefined) resolve(verdict);
        else reject(new Error(error));
      };
    });

  await answer(Math.max(timeout, LEAST_SECONDS_TO_LOAD)).catch((cause) => {
    throw errorAt(path, cause);
  });
  return (reply, problem) => {
    const verdict = answer(timeout, '; --check-timeout sets that limit');
    child.send({ reply, problem });
    return verdict;
  };
}
