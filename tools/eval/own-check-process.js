// The process that own-check.js starts. It answers once when the check has loaded, then once for
// each reply.
import { pathToFileURL } from 'node:url';

/** @param {() => Promise<boolean>} work */
async function answer(work) {
  const message = await work().then(
    (verdict) => ({ verdict }),
    (cause) => ({ error: cause instanceof Error ? cause.message : String(cause) }),
  );
  process.send?.(message);
}

process.on('disconnect', () => {
  // Added last, so that the check's own handlers run first. It ends the group that this one leads.
  if (process.platform !== 'win32') process.on('exit', () => process.kill(-process.pid, 'SIGKILL'));
  process.exit();
});

/** @type {(reply: string, problem: object) => unknown} */
let check;

process.on('message', (/** @type {{ reply: string, problem: object }} */ { reply, problem }) =>
  answer(async () => {
    const verdict = await check(reply, problem);
    if (typeof verdict === 'boolean') return verdict;
    throw new Error(`it returned ${verdict}, not true or false`);
  }),
);

answer(async () => {
  check = (await import(pathToFileURL(process.argv[2]).href)).default;
  if (typeof check !== 'function') throw new Error('it must export a function as its default');
  return true;
});
