// What the table says of each stage, against what the stage does.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { STAGES, createSampler } from 'logit-sieve';
import { createVocabulary } from 'logit-sieve/text';
import { readsText } from '../../web/core/stages.js';

const WORDS = ['a', 'b', 'tapestry', '<think>', '</think>', ...'cdefghijklmnopqrs'];
const ROW = WORDS.map((_, id) => -id / 2);
const vocabulary = createVocabulary(WORDS);

function exampleOf(type) {
  const stage = { type };
  for (const [name, { example, needsEmbeddings }] of Object.entries(STAGES[type].params)) {
    if (example !== undefined) stage[name] = example;
    if (needsEmbeddings) stage[name] = 0;
  }
  return type === 'custom' ? { type, apply() {} } : stage;
}

async function survivors(chain, options = { vocabulary }) {
  const sampler = await createSampler({ chain, seed: 1, ...options });
  sampler.accept([0, 1, 0, 1, 0]);
  return sampler.filter(ROW);
}

test('a stage with its neutral values changes nothing', async () => {
  const plain = await survivors([]);
  for (const [type, { neutral }] of Object.entries(STAGES)) {
    if (neutral)
      assert.deepEqual(await survivors([{ ...exampleOf(type), ...neutral }]), plain, type);
  }
});

test('only a stage that bans or cuts drops a token', async () => {
  for (const [type, { bans, cuts }] of Object.entries(STAGES)) {
    const { ids } = await survivors([exampleOf(type)]);
    assert.ok(bans || cuts || ids.length === ROW.length, type);
  }
});

test('just the stages that read text are refused without a vocabulary', async () => {
  const breakers = [[[1]], ['\n']].map((list) => ({ ...exampleOf('dry'), breakers: list }));
  for (const stage of [...Object.keys(STAGES).map(exampleOf), ...breakers]) {
    const isRefused = await survivors([stage], {}).then(
      () => false,
      (error) => /needs the vocabulary/.test(error.message),
    );
    assert.equal(isRefused, readsText(stage), stage.type);
  }
});
