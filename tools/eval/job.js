// What both modes start from: each problem's tokens, and a sampler for each chain.
import { createSampler } from 'logit-sieve';
import { usesEmbeddings } from '../model/embeddings.js';
import { within } from './files.js';
import { tokenize } from './prompts.js';

/** @import { Sampler } from 'logit-sieve' */

/**
 * @typedef {object} Job
 * @property {Awaited<ReturnType<typeof import('./load.js').loadModelFor>>} model
 * @property {import('./problems.js').Problem[]} problems
 * @property {import('./chains.js').Candidate[]} candidates
 * @property {import('./prompts.js').Framing} framing
 * @property {import('./journal.js').Journal} journal
 * @property {(done: number, total: number) => void} [onProgress] first called before any work
 */

/**
 * @param {Job} job
 * @param {(endedAnswers: number[][]) => number} replyLength the most tokens that a reply takes
 */
export async function prepare({ model, problems, candidates, framing }, replyLength) {
  const tokenized = problems.map((problem) => {
    const tokens = tokenize(model, problem, framing);
    const length = tokens.promptIds.length + replyLength(tokens.endedAnswers);
    if (length > (model.contextLength ?? Infinity)) {
      const limit = `the model takes ${model.contextLength}`;
      throw new Error(`${problem.place}: prompt and reply need ${length} tokens; ${limit}`);
    }
    return tokens;
  });
  const { vocabSize, tokenCount, vocabulary } = model;
  const needsEmbeddings = candidates.some(({ chain }) => usesEmbeddings(chain));
  const root = await createSampler({
    vocabSize,
    tokenCount,
    embeddings: needsEmbeddings ? await model.loadEmbeddings() : undefined,
    vocabulary,
  });
  const nameOf = (/** @type {number} */ chain) => `the chain '${candidates[chain].label}'`;
  const samplers = candidates.map(({ chain }, i) => {
    const sampler = root.fork();
    within(nameOf(i), () => sampler.setChain(chain));
    return sampler;
  });

  return {
    tokenized,

    /** @type {(chain: number, problem: number) => Sampler} good until the chain's next */
    samplerAfter(chain, problem) {
      samplers[chain].reset();
      samplers[chain].accept(tokenized[problem].promptIds, { prompt: true });
      return samplers[chain];
    },

    /** @type {(chain: number, problem: number) => string} for an error */
    placeOf: (chain, problem) => `${nameOf(chain)} failed on ${problems[problem].place}'s problem`,
  };
}
