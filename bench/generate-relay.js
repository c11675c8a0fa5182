// Runs several loops a step at a time in turn, each with a clock of its own. A slow moment of the
// machine then falls on all of them alike, which it does not when they run one after another.

/**
 * @typedef {object} Lane
 * @property {() => number} ms The time that this loop has run.
 * @property {(progress: number) => Promise<void>} handOver Lets the loop that is furthest behind go on.
 */

/**
 * @template T
 * @param {((lane: Lane) => Promise<T>)[]} loops
 * @returns {Promise<T[]>}
 */
export function relay(loops) {
  /** @type {{ progress: number, resume: (value?: unknown) => void }[]} */
  const waiting = [];
  const resumeNext = () =>
    waiting
      .sort((a, b) => a.progress - b.progress)
      .shift()
      ?.resume();

  const results = loops.map(async (loop) => {
    let [spent, since] = [0, 0];
    const ms = () => spent + performance.now() - since;
    /** @param {number} progress */
    const wait = (progress) => new Promise((resume) => waiting.push({ progress, resume }));

    /** @type {Lane['handOver']} */
    async function handOver(progress) {
      spent = ms();
      // Collecting the garbage of all the loops is a task, which would fall to whichever waits most.
      await new Promise((resolve) => setTimeout(resolve));
      const turn = wait(progress);
      resumeNext();
      await turn;
      since = performance.now();
    }

    await wait(0);
    since = performance.now();
    return loop({ ms, handOver }).finally(resumeNext);
  });
  resumeNext();
  return Promise.all(results);
}
