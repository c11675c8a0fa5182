// The sampler of each reply: the caller's own, or one made from the request.
import { historyOf } from '../core/internal.js';
import { STAGES } from '../core/stages.js';
import { samplerMaker, samplersOfReplies } from '../reply/prepare.js';
import { chainFacts } from '../request/index.js';

/** @import { Sampler } from '../core/sampler.js' */
/** @import { Job } from './job.js' */
/** @import { Model } from './models/types.js' */

/** @type {WeakMap<Model, { embeddings: Job['embeddings'], make: ReturnType<typeof samplerMaker> }>} */
const makers = new WeakMap();

/**
 * A sampler for a request, on the wasm instance that the model's calls share.
 * @param {Pick<Job, 'model' | 'vocabulary' | 'chain'> & Partial<Pick<Job, 'embeddings' | 'seed'>>} job
 */
export function samplerOf(job) {
  const { model, embeddings } = job;
  let maker = makers.get(model);
  if (!maker || maker.embeddings !== embeddings) {
    makers.set(model, (maker = { embeddings, make: samplerMaker({ embeddings }) }));
  }
  return maker.make(job);
}

/**
 * One for each reply; distinct tries need just one, from which they branch.
 * @param {Job} job
 * @param {(sampler: Sampler) => Promise<void>} prepare gives a sampler the text so far
 */
export async function samplersFor(job, prepare) {
  const { n, tries } = job;
  const samplers = job.samplers ?? [await samplerOf(job)];
  for (const sampler of samplers) await prepare(sampler);
  if (samplers.length === n || tries === 'distinct') return samplers;
  return samplersOfReplies(samplers[0], job);
}

/**
 * Whether a sampler's history is this prompt and reply, as far back as it remembers.
 * @param {Sampler} sampler
 * @param {number[]} prompt
 * @param {number[]} reply
 */
export function holdsReply(sampler, prompt, reply) {
  const { tokens, replyLength } = historyOf(sampler);
  const text = prompt.concat(reply);
  const start = text.length - tokens.length;
  const isFresh = tokens.length === 0 && replyLength === 0;
  return (
    !isFresh && replyLength === reply.length && tokens.every((id, i) => id === text[start + i])
  );
}

/**
 * Whether a sampler's state follows from the tokens that it drew. It does not where a stage learns
 * from the rows, or where a rewind may have changed the random stream.
 * @param {Sampler} sampler
 */
export function tokensTellState({ chain }) {
  const mayRewind = chain.some(({ type }) => type === 'banPhrases');
  const learns = chain.some(({ type }) => STAGES[type].last);
  return chainFacts(chain).isGreedy || !(mayRewind || learns);
}
