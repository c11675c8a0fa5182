/**
 * A sampler for a request, on the wasm instance that the model's calls share.
 * @param {Pick<Job, 'model' | 'vocabulary' | 'chain'> & Partial<Pick<Job, 'embeddings' | 'seed'>>} job
 */
export function samplerOf(job: Pick<Job, "model" | "vocabulary" | "chain"> & Partial<Pick<Job, "embeddings" | "seed">>): Promise<Sampler>;
/**
 * One for each reply; distinct tries need just one, from which they branch.
 * @param {Job} job
 * @param {(sampler: Sampler) => Promise<void>} prepare gives a sampler the text so far
 */
export function samplersFor(job: Job, prepare: (sampler: Sampler) => Promise<void>): Promise<Sampler[]>;
/**
 * Whether a sampler's history is this prompt and reply, as far back as it remembers.
 * @param {Sampler} sampler
 * @param {number[]} prompt
 * @param {number[]} reply
 */
export function holdsReply(sampler: Sampler, prompt: number[], reply: number[]): boolean;
/**
 * Whether a sampler's state follows from the tokens that it drew. It does not where a stage learns
 * from the rows, or where a rewind may have changed the random stream.
 * @param {Sampler} sampler
 */
export function tokensTellState({ chain }: Sampler): boolean;
import type { Job } from './job.js';
import type { Sampler } from '../core/sampler.js';
