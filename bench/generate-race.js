// Times our loop against Transformers.js's own, on one loaded model. It runs in Node and in a page.
import { generate, transformersModel } from '../web/generate/index.js';
import { createSampler } from '../web/index.js';
import { relay } from './generate-relay.js';
import { CHAINS, TASKS } from './generate-tasks.js';

/** @import { Lane } from './generate-relay.js' */

/**
 * One of our replies, beside the runtime's greedy reply to the same prompt.
 * @typedef {object} Run
 * @property {string} task
 * @property {boolean} isGreedy
 * @property {boolean} isSame
 * @property {number} speedup in tokens a second, once the prompt is read
 * @property {number} stockMs for a token
 * @property {number} tokens
 * @property {number} passes
 *
 * @typedef {{ tokens: number[], passes: number, msPerToken: number }} Timed
 * @typedef {(prompt: any, maxTokens: number, lane: Lane) => Promise<Timed>} Contender
 */

/**
 * @param {any} generator
 * @param {string} chain one of CHAINS
 * @param {number} seed of the first reply
 * @returns {Contender}
 */
function ours(generator, chain, seed) {
  const model = transformersModel(generator);
  return async (prompt, maxTokens, lane) => {
    const { vocabulary } = model;
    const sampler = await createSampler({ vocabulary, chain: CHAINS[chain], seed: seed++ });
    /** @type {number[]} */
    const tokens = [];
    let [passes, promptMs] = [0, 0];
    const onPass = () => void (passes++ === 0 && (promptMs = lane.ms()));
    for await (const piece of generate(model, { sampler, prompt, maxTokens, onPass })) {
      tokens.push(...piece.tokens);
      await lane.handOver(tokens.length);
    }
    return { tokens, passes, msPerToken: (lane.ms() - promptMs) / (tokens.length - 1) };
  };
}

/**
 * @param {any} generator
 * @returns {Contender}
 */
const stock =
  ({ model, tokenizer }) =>
  async (prompt, max_new_tokens, lane) => {
    let [passes, promptMs] = [0, 0];
    const timed = Object.create(model);
    timed.forward = async (/** @type {unknown} */ inputs) => {
      await lane.handOver(passes);
      const outputs = await model.forward(inputs);
      if (passes++ === 0) promptMs = lane.ms();
      return outputs;
    };
    const options = { add_generation_prompt: true, return_dict: true };
    const inputs = tokenizer.apply_chat_template(prompt, options);
    const output = await timed.generate({ ...inputs, max_new_tokens });
    const tokens = Array.from(output.data, Number).slice(inputs.input_ids.size);
    return { tokens, passes, msPerToken: (lane.ms() - promptMs) / (tokens.length - 1) };
  };

/**
 * @param {any} generator a text-generation pipeline
 * @param {{ copyTokens: number, otherTokens: number }} size
 */
export async function race(generator, { copyTokens, otherTokens }) {
  const chains = ['greedy', 'min-p', 'min-p'];
  const contenders = [
    stock(generator),
    ...chains.map((chain, i) => ours(generator, chain, 100 * i)),
  ];
  /** @type {(content: string, maxTokens: number) => Promise<Timed[]>} */
  const heat = (content, maxTokens) =>
    relay(contenders.map((run) => (lane) => run([{ role: 'user', content }], maxTokens, lane)));

  await heat('Count to ten.', 4);
  /** @type {Run[]} */
  const runs = [];
  for (const [task, contents] of Object.entries(TASKS)) {
    for (const content of contents) {
      const [theirs, ...replies] = await heat(
        content,
        task.includes('given') ? copyTokens : otherTokens,
      );
      replies.forEach(({ tokens, passes, msPerToken }, i) => {
        runs.push({
          task,
          isGreedy: chains[i] === 'greedy',
          isSame: `${tokens}` === `${theirs.tokens}`,
          speedup: theirs.msPerToken / msPerToken,
          stockMs: theirs.msPerToken,
          tokens: tokens.length,
          passes,
        });
      });
    }
  }
  return runs;
}
