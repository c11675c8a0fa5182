// The loop on the real model. The two versions of Transformers.js cannot share a process, so each
// has a test file.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { createSampler } from 'logit-sieve';
import { generate, transformersModel } from 'logit-sieve/generate';
import { createVocabulary } from 'logit-sieve/text';
import { ensureModel, ensureTokenizer } from '../../tools/model/ensure.js';
import { GREEDY, collect } from '../generate/toys.js';

export const folder = await ensureModel({ dtypes: ['fp32'] });
const MAX_TOKENS = 24;

/** A request whose real reply mostly copies it. */
const EDIT = [
  {
    role: 'user',
    content:
      'Correct the grammar in this text, and change nothing else:\n\n' +
      'Each worker bee visit hundreds of flowers a day, and carries nectar back to the hive.',
  },
];

/** `moreModels` maps a name to an async function that gives another model on the same weights. */
export function testLoop(library, moreModels = {}) {
  let generator, vocabulary, prompt, stock;
  const run = async (model, { chain = GREEDY, ...options } = {}) => {
    const sampler = await createSampler({ vocabulary, chain, seed: 1 });
    return collect(generate(model, { sampler, prompt: EDIT, maxTokens: MAX_TOKENS, ...options }));
  };

  before(async () => {
    const options = { dtype: 'fp32', session_options: { intraOpNumThreads: 1 } };
    generator = await library.pipeline('text-generation', folder, options);
    const { tokenizer, model } = generator;
    vocabulary = createVocabulary(tokenizer);
    const inputs = tokenizer.apply_chat_template(EDIT, {
      add_generation_prompt: true,
      return_dict: true,
    });
    const output = await model.generate({ ...inputs, max_new_tokens: MAX_TOKENS });
    prompt = Array.from(inputs.input_ids.data, Number);
    stock = Array.from(output.data, Number).slice(prompt.length);
  });
  after(() => generator.dispose());

  const models = { transformersModel: () => transformersModel(generator), ...moreModels };
  for (const [name, create] of Object.entries(models)) {
    test(`${name} gives the runtime's own reply in fewer passes, wrong guesses or not`, async () => {
      const model = await create();
      const looked = await run(model, { prompt: model.encode ? EDIT : prompt });
      assert.deepEqual(looked.tokens, stock);
      assert.equal(looked.text, generator.tokenizer.decode(stock, { skip_special_tokens: true }));
      assert.ok(looked.stats.kept > 0 && looked.stats.passes < stock.length);

      const misled = await run(model, { prompt, speculate: stock.with(2, 500).with(9, 500) });
      assert.deepEqual(misled.tokens, stock);
      assert.ok(misled.stats.kept < misled.stats.guessed);
      assert.equal(misled.stats.reused, prompt.length - 1);
    });
  }

  test("a chat's next turn reads only what is new, and gets a fresh model's logits", async () => {
    const model = transformersModel(generator);
    const chat = [{ role: 'user', content: 'What is the capital of France?' }];
    const first = await run(model, { prompt: chat });
    assert.deepEqual([first.finish, /Paris/.test(first.text)], ['end', true]);
    const length = model.encode(chat).length + first.tokens.length;
    chat.push({ role: 'assistant', content: first.text }, { role: 'user', content: 'And Spain?' });

    const rows = [];
    const options = { prompt: chat, maxTokens: 1, onStep: ({ logits }) => rows.push(logits) };
    assert.equal((await run(model, options)).stats.reused, length - 1);
    await run(transformersModel(generator), options);
    assert.ok(rows[0].every((logit, i) => Math.abs(logit - rows[1][i]) < 1e-3));
  });

  test('it knows which tokenizers put a space before the first word', async () => {
    const t5 = await library.AutoTokenizer.from_pretrained(
      await ensureTokenizer('google-t5/t5-small'),
    );
    const adds = (tokenizer) =>
      transformersModel({ model: generator.model, tokenizer }).addsLeadingSpace;
    assert.deepEqual([adds(generator.tokenizer), adds(t5)], [false, true]);
  });
}
