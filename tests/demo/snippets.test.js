// Runs the programs that the demo hands out. Those for Transformers.js need a model, so they are
// run by tests/browser/demo-generate.test.js.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { createSampler } from 'logit-sieve';
import { SNIPPETS } from '../../web/demo/data/snippets.js';
import { recordedVocabulary } from '../../recorded/index.js';
import { rowAt } from '../support/webllm.js';

const SETTINGS = {
  chain: [
    { type: 'logitBias', bias: { 7: 1.5 }, ban: [3] },
    { type: 'entroP', rule: 'probability' },
    { type: 'topK', k: 30 },
  ],
  seed: 5,
  maxTokens: 6,
  prompt: 'Say "`${hi}`\'\n\\',
};

const run = (input) =>
  execFileSync(process.execPath, ['--input-type=module'], {
    input,
    cwd: new URL('../..', import.meta.url),
    encoding: 'utf8',
  });

test('the plain loop draws what its chain and seed give', async () => {
  const sampler = await createSampler({ chain: SETTINGS.chain, seed: SETTINGS.seed });
  const tokens = [1, 2, 3];
  while (tokens.length < 9) {
    tokens.push(
      sampler.sample(new Float32Array(49152).map((_, id) => -Math.abs(id - tokens.length))),
    );
  }
  assert.equal(run(SNIPPETS.loop(SETTINGS)), `${tokens.join(' ')}\n`);
});

test('a chain with Top-W loads its embeddings', () => {
  const fakeHub = `globalThis.fetch = async (url) => {
    console.log(String(url));
    const data = Float32Array.from({ length: 49152 * 2 }, (_, i) => Math.sin(i));
    const tensor = { dtype: 'F32', shape: [49152, 2], data_offsets: [0, data.byteLength] };
    const header = JSON.stringify({ 'model.embed_tokens.weight': tensor });
    return new Response(new Blob([BigUint64Array.of(BigInt(header.length)), header, data]));
  };\n`;
  const printed = run(fakeHub + SNIPPETS.loop({ ...SETTINGS, chain: [{ type: 'topW' }] }));
  assert.match(
    printed,
    /SmolLM2-135M-Instruct\/resolve\/main\/model\.safetensors\n1 2 3 3 4 5 6 7 8\n$/,
  );
});

test('a chain with a banned phrase loads the vocabulary, and its quotes survive', () => {
  const fakeHub = `globalThis.fetch = async (url) => {
    console.log(String(url));
    return Response.json(['', '', '', 'say "no"', "it's", ...Array(49147).fill('a')]);
  };\n`;
  const chain = [
    { type: 'banPhrases', phrases: ['say "no"', "it's"] },
    { type: 'topK', k: 1 },
  ];
  const printed = run(fakeHub + SNIPPETS.loop({ ...SETTINGS, chain, maxTokens: 2 }));
  assert.match(printed, /resolve\/main\/tokenizer\.json\n1 2 3 2 5\n$/);
});

test("WebLLM's real engine writes what the chain draws", async () => {
  const program = SNIPPETS.webllm(SETTINGS).replace(
    /import (.*) from '@mlc-ai\/web-llm';/,
    "const $1 = (await import('./tests/support/webllm.js')).webllm;",
  );
  const sampler = await createSampler({ chain: SETTINGS.chain, seed: SETTINGS.seed });
  const vocabulary = recordedVocabulary();
  const bytes = [0, 1, 2, 3, 4, 5].map((position) => vocabulary[sampler.sample(rowAt(position))]);
  assert.equal(run(program), `${Buffer.concat(bytes)}\n`);
});

test('a schema reaches WebLLM, and its keys stay text', () => {
  const schema = JSON.parse('{"const": {"__proto__": "it\'s", "a b": "`${x}`"}}');
  const program = SNIPPETS.webllm({ ...SETTINGS, chain: [], maxTokens: 40, schema }).replace(
    /import (.*) from '@mlc-ai\/web-llm';/,
    "const $1 = (await import('./tests/support/webllm.js')).webllm;",
  );
  assert.deepEqual(JSON.parse(run(program)), schema.const);
});
