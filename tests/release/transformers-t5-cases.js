// A real encoder-decoder. Each version needs a test file of its own, since their native ONNX
// runtimes cannot share a process.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { writeAtomically } from '../../tools/model/download.js';
import { ensureFiles } from '../../tools/model/ensure.js';
import { withLock } from '../../tools/model/lock.js';
import { ensurePython } from '../../tools/python.js';
import { withSampling } from '../../web/adapters/transformers.js';
import { CHAIN, ONE_THREAD, assertDraws } from '../support/transformers-run.js';

async function ensureT5() {
  const folder = await ensureFiles('google/flan-t5-small', [
    ...['config.json', 'generation_config.json', 'model.safetensors'],
    ...['tokenizer.json', 'tokenizer_config.json'],
  ]);
  const [encoder, decoder] = ['encoder_model', 'decoder_model_merged'].map((name) =>
    join(folder, 'onnx', `${name}.onnx`),
  );
  const script = fileURLToPath(new URL('export_t5.py', import.meta.url));
  const python = await ensurePython();
  await withLock(folder, async () => {
    if (existsSync(decoder)) return;
    await writeAtomically(decoder, (to) => execFileSync(python, [script, folder, encoder, to]));
  });
  return folder;
}

const SHORT = 'What is the capital of France?';
const LONG = 'Translate to German: The house is wonderful, and the garden is very big.';
const textsOf = (outputs) => outputs.map(({ generated_text }) => generated_text);

export function testEncoderDecoder(library) {
  let stock, generator;

  before(async () => {
    const options = { dtype: 'fp32', ...ONE_THREAD };
    stock = await library.pipeline('text2text-generation', await ensureT5(), options);
    generator = withSampling(stock);
  });
  after(() => generator.dispose());

  test("greedy calls give the stock pipeline's text", async () => {
    const texts = [];
    for (const options of [
      {},
      { repetition_penalty: 3, no_repeat_ngram_size: 2, min_new_tokens: 20 },
      { bad_words_ids: [stock.tokenizer.encode('Das Haus', { add_special_tokens: false })] },
    ]) {
      const call = { max_new_tokens: 24, ...options };
      const [text] = textsOf(await generator(LONG, call));
      assert.deepEqual([text], textsOf(await stock(LONG, call)));
      texts.push(text);
    }
    assert.match(texts[0], /^Das Haus ist/);
    assert.equal(new Set(texts).size, 3);
  });

  test("draws are the reference's, with only the decoder's tokens as history", async () => {
    const steps = [];
    const onStep = (step) => steps.push(step);
    const [text] = textsOf(
      await generator(LONG, { chain: CHAIN, seed: 1, onStep, max_new_tokens: 8 }),
    );
    assertDraws(steps, { prompt: [0], seed: 1 });
    assert.equal(steps.map((step) => step.text).join(''), ` ${text}`);
  });

  test('a padded batch gives what each prompt gives alone', async () => {
    const alone = [
      ...(await stock(SHORT, { max_new_tokens: 30 })),
      ...(await stock(LONG, { max_new_tokens: 30 })),
    ];
    assert.deepEqual(await generator([SHORT, LONG], { max_new_tokens: 30 }), alone);
  });

  test('num_return_sequences gives each input its own tries', async () => {
    // Under this heat the top three are equally likely, so three tries draw one each.
    const chain = [
      { type: 'topK', k: 3 },
      { type: 'temperature', value: 1e6 },
    ];
    const firstTokens = async (inputs, num_return_sequences) => {
      const steps = [];
      const options = { chain, num_return_sequences, tries: true, seed: 1, logprobs: 3 };
      await generator(inputs, { ...options, max_new_tokens: 1, onStep: (s) => steps.push(s) });
      return steps;
    };
    const drawn = (await firstTokens([SHORT, LONG], 3)).map(({ token }) => token);
    for (const [index, input] of [SHORT, LONG].entries()) {
      const [{ logprobs }] = await firstTokens(input, 1);
      const top = logprobs.model.top.map(({ id }) => id);
      assert.deepEqual(new Set(drawn.slice(3 * index, 3 * index + 3)), new Set(top));
    }
  });

  test('a phrase is banned', async () => {
    const [text] = textsOf(await generator(LONG, { banned_strings: ['haus'], max_new_tokens: 16 }));
    assert.match(text, / ist /);
    assert.doesNotMatch(text, /haus/i);
  });
}
