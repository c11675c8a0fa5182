// What both modes start from: each problem's tokens, and a sampler for each chain.
import { createSampler } from 'logit-sieve';
import { within } from './files.js';
import { promptReader, tokenize } from './prompts.js';

/** @import { Chain, Embeddings, Sampler, Vocabulary } from 'logit-sieve' */
/** @import { Model } from '../model/index.js' */

/**
 * @typedef {object} Extras
 * @property {string} version changes when the model's ONNX file does
 * @property {string} [otherFiles] changes when any other file that it reads does
 * @property {Embeddings} [embeddings]
 * @property {Vocabulary} [vocabulary]
 */

/**
 * @typedef {object} Job
 * @property {Model & Extras} model
 * @property {import('./problems.js').Problem[]} problems
 * @property {import('./chains.js').Candidate[]} candidates
 * @property {import('./prompts.js').Framing} framing
 * @property {import('./journal.js').Journal} journal
 * @property {(done: number, total: number) => void} [onProgress] first called before any work
 */

/**
 * End tokens have text too, and a ban on "end" must not keep a reply from ending.
 * @type {(chain: Chain, endTokens: number[]) => Chain}
 */
const sparing = (chain, endTokens) =>
  chain.map((stage) =>
    stage.type === 'banPhrases'
      ? { ...stage, exempt: [...Array.from(stage.exempt ?? []), ...endTokens] }
      : stage,
  );

/**
 * @param {Job} job
 * @param {(endedAnswers: number[][]) => number} replyLength the most tokens that a reply takes
 */
export async function prepare({ model, problems, candidates, framing }, replyLength) {
  let longest = 0;
  const tokenized = problems.map((problem) => {
    const tokens = tokenize(model, problem, framing);
    const length = tokens.promptIds.length + replyLength(tokens.endedAnswers);
    if (length > model.contextLength) {
      const limit = `the model takes ${model.contextLength}`;
      throw new Error(`${problem.place}: prompt and reply need ${length} tokens; ${limit}`);
    }
    longest = Math.max(longest, length);
    return tokens;
  });
  const { vocabSize, tokenCount, embeddings, vocabulary } = model;
  const root = await createSampler({
    vocabSize,
    tokenCount,
    embeddings,
    vocabulary,
    maxHistory: longest,
  });
  const nameOf = (/** @type {number} */ chain) => `the chain '${candidates[chain].label}'`;
  const samplers = candidates.map(({ chain }, i) => {
    const sampler = root.fork();
    within(nameOf(i), () => sampler.setChain(sparing(chain, model.stopIds)));
    return sampler;
  });

  return {
    tokenized,
    read: promptReader(
      model,
      tokenized.map(({ promptIds }) => promptIds),
    ),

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
