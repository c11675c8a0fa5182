// Times our loop against Transformers.js's own, on one loaded model. It runs in Node and in a page.
import { generate, transformersModel } from '../web/generate/index.js';
import { createSampler } from '../web/index.js';
import { createVocabulary } from '../web/text/index.js';
import { CHAINS, TASKS } from './generate-tasks.js';

/**
 * @typedef {object} Run
 * @property {string} task
 * @property {string} contender 'stock', or one of CHAINS
 * @property {number[]} tokens
 * @property {number} firstMs until the first token
 * @property {number} restMs from then on
 * @property {number} restTokens those that needed a pass after the prompt's
 * @property {number} [passes]
 * @property {boolean} [differs] for a greedy reply: from the stock one
 */

/**
 * @param {any} generator a text-generation pipeline
 * @param {{ prompts: number, copyTokens: number, otherTokens: number }} size
 */
export async function race(generator, { prompts, copyTokens, otherTokens }) {
  const model = transformersModel(generator);
  const vocabulary = createVocabulary(generator.tokenizer);

  /** @type {(chain: string, prompt: any, maxTokens: number) => Promise<Omit<Run, 'task'>>} */
  async function ours(contender, prompt, maxTokens) {
    const sampler = await createSampler({ vocabulary, chain: CHAINS[contender], seed: 1 });
    // The stock loop reads every prompt whole.
    await model.rewind(0);
    /** @type {number[]} */
    const tokens = [];
    let [passes, firstMs, free] = [0, 0, 0];
    const began = performance.now();
    const onPass = () => void (passes++ === 0 && (firstMs = performance.now() - began));
    const onStep = () => void (passes === 1 && free++);
    for await (const piece of generate(model, { sampler, prompt, maxTokens, onPass, onStep })) {
      tokens.push(...piece.tokens);
    }
    const restMs = performance.now() - began - firstMs;
    return { contender, tokens, firstMs, restMs, restTokens: tokens.length - free, passes };
  }

  /** @type {(prompt: any, maxTokens: number) => Promise<Omit<Run, 'task'>>} */
  async function stock(prompt, max_new_tokens) {
    /** @type {number[]} the prompt's time, then each token's */
    const times = [];
    const streamer = { put: () => times.push(performance.now()), end() {} };
    const began = performance.now();
    const inputs = generator.tokenizer.apply_chat_template(prompt, {
      add_generation_prompt: true,
      return_dict: true,
    });
    const output = await generator.model.generate({ ...inputs, max_new_tokens, streamer });
    const tokens = Array.from(output.data, Number).slice(inputs.input_ids.size);
    const [firstMs, restMs] = [times[1] - began, performance.now() - times[1]];
    return { contender: 'stock', tokens, firstMs, restMs, restTokens: tokens.length - 1 };
  }

  const warmUp = [{ role: 'user', content: 'Count to ten.' }];
  await stock(warmUp, 4);
  await ours('greedy', warmUp, 4);

  /** @type {Run[]} */
  const runs = [];
  for (let i = 0; i < prompts; i++) {
    for (const [task, contents] of Object.entries(TASKS)) {
      const prompt = [{ role: 'user', content: contents[i] }];
      const maxTokens = task.includes('given') ? copyTokens : otherTokens;
      const [first, last] = i % 2 ? ['min-p', 'greedy'] : ['greedy', 'min-p'];
      const three = [
        await ours(first, prompt, maxTokens),
        await stock(prompt, maxTokens),
        await ours(last, prompt, maxTokens),
      ];
      for (const run of three) {
        const differs = run.contender === 'greedy' && `${run.tokens}` !== `${three[1].tokens}`;
        runs.push({ ...run, task, differs });
      }
    }
  }
  return runs;
}
