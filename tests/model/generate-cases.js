// The loop on the real model. The two versions of Transformers.js cannot share a process, so each
// has a test file.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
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

    test(`${name} reads forks of unequal lengths in a batch as it does alone`, async () => {
      const model = await create();
      await model.read(prompt.slice(0, 12), 1);
      const [together, alone] = [[], []];
      for (const [length, count] of [
        [12, 1],
        [7, 3],
        [10, 2],
      ]) {
        const sequence = model.fork();
        await sequence.rewind(length);
        const tokens = stock.slice(0, count);
        alone.push(...(await sequence.fork().read(tokens, count)));
        together.push({ sequence, tokens, count });
      }
      const rows = (await model.readBatch(together)).flat();
      assert.equal(new Set(rows.map(({ buffer }) => buffer)).size, 1, 'they share a pass');
      alone.forEach((row, i) => assert.ok(row.every((x, id) => Math.abs(x - rows[i][id]) < 1e-3)));
      model.dispose();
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

  test('encode continues a begun reply, passes arguments on, and writes one BOS token', () => {
    const [json, config] = ['tokenizer.json', 'tokenizer_config.json'].map((name) =>
      JSON.parse(readFileSync(join(folder, name), 'utf8')),
    );
    const bos = '<|im_start|>';
    json.post_processor = {
      type: 'TemplateProcessing',
      single: [{ SpecialToken: { id: bos, type_id: 0 } }, { Sequence: { id: 'A', type_id: 0 } }],
      pair: [],
      special_tokens: { [bos]: { id: bos, ids: [1], tokens: [bos] } },
    };
    config.chat_template =
      '{{ bos_token }}{{ mood }}{% if tools %}{{ tools[0].name }}{% endif %}' +
      '{% for m in messages %}[{{ m.role }}]{{ m.content | trim }}.{% endfor %}' +
      '{% if add_generation_prompt %}[assistant]{% endif %}';
    const tokenizer = new library.PreTrainedTokenizer(json, config);
    const { encode } = transformersModel({ model: generator.model, tokenizer });
    const text = (...args) =>
      tokenizer.decode(encode(...args), { clean_up_tokenization_spaces: false });

    const chat = [{ role: 'user', content: 'Hi' }];
    const begun = [...chat, { role: 'assistant', content: 'I am ' }];
    const options = { template: { mood: 'calm ' }, tools: [{ name: 'add' }] };
    assert.equal(text(chat, options), `${bos}calm add[user]Hi.[assistant]`);
    assert.equal(text(begun), `${bos}[user]Hi.[assistant]I am `);
    assert.deepEqual([text('Hi'), text(`${bos}Hi`)], [`${bos}Hi`, `${bos}Hi`]);
    assert.equal(text('Hi', { specialTokens: false }), 'Hi');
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
