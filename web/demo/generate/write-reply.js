// A recipe has one reply. A length only says how much of it to show, so the loop is given no limit:
// it waits where the page has enough, and Continue takes it up again, or else runs it anew.
import { generate } from 'logit-sieve/generate';
import { fatesOf } from '../data/fates.js';

/** @import { Sampler } from 'logit-sieve' */
/** @import { Step } from 'logit-sieve/generate' */
/** @import { Job, Request, Start, Tentative, WrittenStep } from './messages.js' */
/** @import { StepRecord } from './replies.js' */

const CANDIDATES = 10;

/** @param {Pick<StepRecord, 'logits' | 'forbidden'>} step */
function allowedAt({ logits, forbidden }) {
  const allowed = new Int32Array(Math.ceil(logits.length / 32)).fill(-1);
  for (const id of forbidden) allowed[id >> 5] &= ~(1 << (id & 31));
  return allowed;
}

/**
 * What the chain did at a step, from the state that the sampler then had.
 * @type {(sampler: Sampler) => (step: Step) => StepRecord}
 */
function recorder(sampler) {
  const [probe, plain] = [sampler.clone(), sampler.clone()];
  plain.setChain([]);
  return ({ logits, state, token, forbidden }) => {
    const options = { allowed: allowedAt({ logits, forbidden }) };
    probe.restore(state);
    const [survivors, trace] = [probe.filter(logits, options), probe.trace(logits, options)];
    const step = { ranked: plain.filter(logits), survivors, trace };
    const candidates = fatesOf(step, CANDIDATES, [token, ...forbidden]);
    return { logits, state, forbidden, kept: survivors.ids.length, candidates };
  };
}

/** @type {(job: Job, start: Start, onDraw: (tentative: Tentative) => void) => AsyncGenerator<WrittenStep>} */
async function* stepsFrom({ model, sampler: fresh, promptIds, signal }, { ids, step }, onDraw) {
  const sampler = fresh.clone();
  const recordOf = recorder(sampler);
  if (step) {
    // The last token may be a pick, so its step is taken again.
    sampler.restore(step.state);
    sampler.filter(step.logits, { allowed: allowedAt(step) });
    sampler.commit(ids[ids.length - 1]);
  }

  /** Drawn, but a banned phrase may still take them back. @type {(Step & { withdrawn: string[] })[]} */
  let tentative = [];
  /** @type {string[]} */
  let withdrawn = [];
  let passesCounted = 0;
  // Once it has drawn, the loop stops by not being asked. Only a long prompt needs interrupting.
  const reading = new AbortController();
  function interrupt() {
    reading.abort();
    if (latest?.signal === signal) latest = undefined;
  }
  signal?.addEventListener('abort', interrupt);
  const pieces = generate(model, {
    ...{ sampler, prompt: promptIds, resume: ids, signal: reading.signal },
    onStep(step) {
      signal?.removeEventListener('abort', interrupt);
      tentative.push({ ...step, withdrawn });
      withdrawn = [];
      onDraw({ ids: tentative.map(({ token }) => token), withdrawn: tentative[0].withdrawn });
    },
    onRewind({ position, text }) {
      const earlier = tentative.find((step) => step.position === position)?.withdrawn ?? [];
      withdrawn = [...earlier, text];
      tentative = tentative.filter((step) => step.position < position);
    },
  });
  for await (const { tokens, stats } of pieces) {
    for (const step of tentative.splice(0, tokens.length)) {
      const { token: id, guessed, withdrawn } = step;
      const passes = stats.passes - passesCounted;
      passesCounted = stats.passes;
      yield {
        id,
        guessed,
        withdrawn,
        passes,
        record: recordOf(step),
        notSpeculating: stats.notSpeculating,
      };
    }
  }
}

/** The loop that ran last, and all that it has been asked for.
 * @type {{ key: string, signal?: AbortSignal, loop: AsyncGenerator<WrittenStep>, steps: Promise<IteratorResult<WrittenStep>>[] } | undefined} */
let latest;
/** @type {(tentative: Tentative) => void} */
let onDraw;

/** @type {(job: Job, request: Request, start: Start) => Promise<boolean>} false if the page's tokens are not the loop's */
async function writeFrom(job, { recipe, fromEnd, length }, start) {
  const key = JSON.stringify([recipe, start.ids]);
  if (latest?.key !== key) {
    latest?.loop.return(undefined);
    latest = {
      key,
      signal: job.signal,
      loop: stepsFrom(job, start, (tentative) => onDraw(tentative)),
      steps: [],
    };
  }
  const { loop, steps } = latest;
  const { promptIds, send, signal } = job;
  for (let at = start.ids.length; at < length && !signal?.aborted; at++) {
    const isKnown = at < fromEnd.ids.length;
    onDraw = (tentative) =>
      send(isKnown ? { type: 'repeating' } : { type: 'tentative', ...tentative });
    const { done, value } = await (steps[at] ??= loop.next()).catch((error) => {
      latest = undefined;
      throw error;
    });
    if (signal?.aborted) break;
    if (isKnown && value?.id !== fromEnd.ids[at]) return false;
    if (done) break;
    const { notSpeculating, ...step } = value;
    if (!isKnown) send({ type: 'written', written: { promptIds, notSpeculating, steps: [step] } });
  }
  return true;
}

/** @type {(job: Job, request: Request) => Promise<void>} */
export async function writeReply(job, request) {
  if (await writeFrom(job, request, request.fromPick)) return;
  // Other files of the model, or an earlier page, wrote the reply so far. It stays as it is.
  job.send({ type: 'written', written: { promptIds: job.promptIds, isUnrepeatable: true } });
  await writeFrom(job, request, request.fromEnd);
}
