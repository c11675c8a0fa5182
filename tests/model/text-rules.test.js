// The stages that read text, on the real model and its tokenizer.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { PreTrainedTokenizer } from '@huggingface/transformers';
import { createSampler } from 'logit-sieve';
import { createVocabulary } from 'logit-sieve/text';
import { loadModel } from '../../tools/model/index.js';

const model = await loadModel();
const { tokenizer } = model;

/** `count` replies of `length` tokens, drawn side by side. */
async function replies({ prompt, count, length, ...options }) {
  const parent = await createSampler({ seed: 1, ...options });
  parent.accept(prompt, { prompt: true });
  const samplers = Array.from({ length: count }, () => parent.fork());
  const ids = samplers.map(() => []);
  await model.rewind(0);
  const first = await model.read(
    prompt.filter((id) => id < model.vocabSize),
    1,
  );
  const sequences = samplers.map(() => model.fork());
  let batch = samplers.map(() => first);
  for (let step = 0; step < length; step++) {
    const rows = batch.map(([row]) =>
      Float32Array.from({ length: parent.vocabulary.size }, (_, id) => row[id] ?? -20),
    );
    const tokens = samplers.map((sampler, i) => sampler.sample(rows[i]));
    tokens.forEach((token, i) => ids[i].push(token));
    // The model has no row for a token that a test has added.
    const known = tokens.map((token) => (token < model.vocabSize ? token : 0));
    batch = await model.readBatch(
      sequences.map((sequence, i) => ({ sequence, tokens: [known[i]], count: 1 })),
    );
  }
  for (const sequence of sequences) sequence.dispose();
  return ids;
}

test('a phrase that most replies hold is in none of 100 once it is banned', async (t) => {
  const prompt = model.chatIds('What is the capital of France?', 'The capital of France');
  const options = { prompt, length: 6, vocabulary: createVocabulary(tokenizer) };
  const minP = { type: 'minP', p: 0.02 };
  const holding = (all) => all.filter((ids) => /is paris/i.test(tokenizer.decode(ids))).length;

  const plain = holding(await replies({ ...options, count: 20, chain: [minP] }));
  assert.ok(plain >= 10, `${plain} of 20`);
  const chain = [{ type: 'banPhrases', phrases: ['IS PARIS'] }, minP];
  assert.equal(holding(await replies({ ...options, count: 100, chain })), 0);
  t.diagnostic(`${plain} of 20 plain replies hold it`);
});

function withThinkTokens() {
  const read = (file) => JSON.parse(readFileSync(join(model.folder, file), 'utf8'));
  const json = read('tokenizer.json');
  for (const [i, content] of ['<think>', '</think>'].entries()) {
    json.added_tokens.push({ ...json.added_tokens[0], id: model.vocabSize + i, content });
  }
  return new PreTrainedTokenizer(json, read('tokenizer_config.json'));
}

for (const [name, own, isOneToken] of [
  ['several tokens', tokenizer, false],
  ['one token', withThinkTokens(), true],
]) {
  test(`a thinking budget closes the thinking where </think> is ${name}`, async () => {
    const encode = (text) => own.encode(text, { add_special_tokens: false });
    assert.equal(encode('</think>').length === 1, isOneToken);
    const prompt = [...model.chatIds('Why is the sky blue?'), ...encode('<think>\n')];
    const tags = isOneToken ? {} : { start: '<think>', end: '</think>' };
    const chain = [
      { type: 'thinkingBudget', tokens: 5, closing: '\nEnough.\n', ...tags },
      { type: 'minP', p: 0.3 },
    ];
    const all = await replies({
      prompt,
      chain,
      count: 3,
      length: 16,
      vocabulary: createVocabulary(own),
    });
    for (const ids of all) {
      assert.match(own.decode(ids.slice(5)), /^\nEnough\.\n<\/think>(?!\nEnough)/);
      assert.equal(ids.includes(model.vocabSize + 1), isOneToken);
    }
  });
}
