// The sampler of each reply: the caller's own, or one made from the request.
import { createSampler } from '../core/create.js';
import { historyOf } from '../core/internal.js';
import { STAGES } from '../core/stages.js';
import { chainFacts } from '../request/index.js';

/** @import { Sampler } from '../core/sampler.js' */
/** @import { Job } from './job.js' */
/** @import { Model } from './models/types.js' */

/**
 * A browser allows only so many wasm instances, so a model's calls share one.
 * @type {WeakMap<Model, Pick<Job, 'vocabulary' | 'embeddings'> & { parent: Promise<Sampler> }>}
 */
const instances = new WeakMap();

/**
 * A sampler with an empty chain, for this model's rows.
 * @param {Pick<Job, 'model' | 'vocabulary'> & Partial<Pick<Job, 'embeddings' | 'seed'>>} job
 */
export async function plainSampler({ model, vocabulary, embeddings, seed }) {
  let instance = instances.get(model);
  if (instance?.vocabulary !== vocabulary || instance.embeddings !== embeddings) {
    instance = { vocabulary, embeddings, parent: createSampler({ vocabulary, embeddings }) };
    instances.set(model, instance);
  }
  return (await instance.parent).fork({ seed });
}

/** @param {Job} job */
async function samplerOfRequest(job) {
  const sampler = await plainSampler(job);
  sampler.setChain(job.chain);
  return sampler;
}

/**
 * One for each reply; distinct tries need just one, from which they branch.
 * @param {Job} job
 * @param {(sampler: Sampler) => Promise<void>} prepare gives a sampler the text so far
 */
export async function samplersFor(job, prepare) {
  const { n, tries } = job;
  const samplers = job.samplers ?? [await samplerOfRequest(job)];
  for (const sampler of samplers) await prepare(sampler);
  if (samplers.length === n || tries === 'distinct') return samplers;
  const [parent] = samplers;
  return tries ? parent.tries(n) : Array.from({ length: n }, () => parent.fork());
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
