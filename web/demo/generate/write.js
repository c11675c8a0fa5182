// Writes what a request asks for, with the library's loop. It runs in the worker, and in Node.
import { createSampler } from 'logit-sieve';
import { generate } from 'logit-sieve/generate';
import { fatesOf } from '../data/fates.js';

/** @import { Sampler } from 'logit-sieve' */
/** @import { Model, Step } from 'logit-sieve/generate' */
/** @import { Report, Request } from './messages.js' */
/** @import { StepRecord } from './replies.js' */

/**
 * @typedef {object} Job
 * @property {Model} model
 * @property {Sampler} sampler with the prompt as its history
 * @property {number[]} promptIds
 * @property {(report: Report) => void} send
 * @property {AbortSignal} [signal]
 */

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
    const allowed = allowedAt({ logits, forbidden });
    probe.restore(state);
    const [survivors, trace] = [
      probe.filter(logits, { allowed }),
      probe.trace(logits, { allowed }),
    ];
    const step = { ranked: plain.filter(logits), survivors, trace };
    const candidates = fatesOf(step, CANDIDATES, [token, ...forbidden]);
    return { logits, state, forbidden, kept: survivors.ids.length, candidates };
  };
}

/** @type {(job: Job, request: Request) => Promise<void>} */
async function writeReply({ model, sampler, promptIds, send, signal }, request) {
  const { replyIds, lastStep, maxTokens } = request;
  const recordOf = recorder(sampler);
  if (lastStep) {
    // The last token may be a pick, so its step is taken again.
    sampler.restore(lastStep.state);
    sampler.filter(lastStep.logits, { allowed: allowedAt(lastStep) });
    sampler.commit(replyIds[replyIds.length - 1]);
  }

  /** Drawn, but a banned phrase may still take them back. @type {(Step & { withdrawn: string[] })[]} */
  let tentative = [];
  /** @type {string[]} */
  let withdrawn = [];
  let passesCounted = 0;
  const showTentative = () =>
    send({
      type: 'tentative',
      ids: tentative.map(({ token }) => token),
      withdrawn: tentative[0]?.withdrawn ?? withdrawn,
    });

  const pieces = generate(model, {
    ...{ sampler, prompt: promptIds, resume: replyIds, maxTokens, signal },
    onStep(step) {
      tentative.push({ ...step, withdrawn });
      withdrawn = [];
      showTentative();
    },
    onRewind({ position, text }) {
      const earlier = tentative.find((step) => step.position === position)?.withdrawn ?? [];
      withdrawn = [...earlier, text];
      tentative = tentative.filter((step) => step.position < position);
    },
  });
  for await (const { tokens, stats } of pieces) {
    const steps = tentative.splice(0, tokens.length).map((step) => {
      const passes = stats.passes - passesCounted;
      passesCounted = stats.passes;
      const { token: id, guessed, withdrawn } = step;
      return { id, guessed, withdrawn, passes, record: recordOf(step) };
    });
    send({ type: 'written', promptIds, steps });
    showTentative();
  }
}

/** @type {(job: Job, tries: { count: number, length: number }, done: number) => Promise<void>} */
async function writePairs({ model, sampler, promptIds, send, signal }, { count, length }, done) {
  /** @param {Sampler} sampler */
  async function textFrom(sampler) {
    let text = '';
    const options = { sampler, prompt: promptIds, maxTokens: length, signal };
    for await (const piece of generate(model, options)) {
      text += piece.finish === 'length' ? `${piece.text}…` : piece.text;
    }
    return text;
  }
  const tries = sampler.tries(count);
  const forks = tries.map(() => sampler.fork());
  for (let i = done; i < count; i++) {
    const pair = { tried: await textFrom(tries[i]), independent: await textFrom(forks[i]) };
    if (signal?.aborted) return;
    send({ type: 'written', promptIds, pair });
  }
}

/**
 * @param {{ model: Model & Required<Pick<Model, 'encode'>>, vocabulary: import('logit-sieve/text').Vocabulary }} loaded
 * @param {Request} request
 * @param {(report: Report) => void} send
 * @param {AbortSignal} [signal]
 */
export async function write({ model, vocabulary }, request, send, signal) {
  const { recipe, embeddings } = request;
  const { prompt, chain, seed, tries } = recipe;
  const promptIds = Array.from(model.encode([{ role: 'user', content: prompt }]), Number);
  const vocabSize = vocabulary.size;
  const sampler = await createSampler({ chain, seed, vocabSize, vocabulary, embeddings });
  sampler.accept(promptIds, { prompt: true });
  send({ type: 'reading', tokens: promptIds.length });
  const job = { model, sampler, promptIds, send, signal };
  await (tries ? writePairs(job, tries, request.pairs) : writeReply(job, request));
}
