// The vocabulary that withSampling reads from WebLLM's tokenizer, as its log-probabilities show it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withSampling } from '../../web/adapters/webllm.js';
import { MODEL, customModels, modelAt, webllm } from '../support/webllm.js';

const OTHER_MODEL = 'TinyLlama-1.1B-Chat-v1.0-q4f32_1-MLC';
const ROW_LENGTH = 16;

/** The bytes of each token that the model can emit, in the order of their ids. */
async function tokensOffered(tokenizer, endToken) {
  const { config } = modelAt(MODEL);
  config.conv_template.stop_token_ids = [endToken];
  if (Array.isArray(tokenizer)) config.tokenizer_files = ['tokenizer.model'];
  customModels.set(OTHER_MODEL, {
    // Older configs do not say how tokens are spelled.
    config: { ...config, vocab_size: ROW_LENGTH, tokenizer_info: undefined },
    tokenizer,
    rowAt: () => new Float32Array(ROW_LENGTH),
  });
  const engine = withSampling(await webllm.CreateMLCEngine(OTHER_MODEL, { logLevel: 'ERROR' }));
  const request = { prompt: 'a', max_tokens: 1, logprobs: true, top_logprobs: ROW_LENGTH };
  const { choices } = await engine.completions.create(request);
  return choices[0].logprobs.content[0].top_logprobs.map(({ bytes }) => Buffer.from(bytes));
}

const bpe = (vocab) => ({ type: 'BPE', vocab, merges: [] });
const buffers = (...tokens) => tokens.map((token) => Buffer.from(token));

test('SentencePiece spellings, with bytes, and an end token that the tokenizer lacks', async () => {
  const model = bpe({ '<s>': 0, '<0x0A>': 1, '<0xE8>': 2, '▁': 3, a: 4, '▁é': 5, Ġ: 6 });
  assert.deepEqual(
    await tokensOffered({ model }, 7),
    buffers('<s>', '\n', [0xe8], ' ', 'a', ' é', 'Ġ', ''),
  );
});

test('byte-level spellings, with ids skipped and a token outside the alphabet', async () => {
  const model = bpe({ a: 0, Ġ: 1, ĠÃ: 2, Ċ: 3, '<｜end▁of｜>': 4, '</think>': 7 });
  assert.deepEqual(
    await tokensOffered({ model }, 4),
    buffers('a', ' ', [0x20, 0xc3], '\n', '<｜end▁of｜>', '', '', '</think>'),
  );
});

test("a tokenizer.model, whose row has room for the chat's end token", async () => {
  // SentencePiece's protobuf: each piece has its text and a type, 2 for the unknown token and 1 for others.
  const field = (bytes) => [0x0a, bytes.length, ...bytes];
  const model = ['<unk>', '▁', 'a', '▁a'].flatMap((piece, id) =>
    field([...field(Buffer.from(piece)), 0x18, id ? 1 : 2]),
  );
  assert.deepEqual(await tokensOffered(model, 4), buffers('<unk>', ' ', 'a', ' a', ''));
});

test('the space that SentencePiece drops from the start of a reply is no stop string', async () => {
  const { config } = modelAt(MODEL);
  config.conv_template.stop_token_ids = [0];
  const decoder = {
    type: 'Metaspace',
    replacement: '▁',
    prepend_scheme: 'always',
    add_prefix_space: true,
  };
  customModels.set(OTHER_MODEL, {
    config: { ...config, vocab_size: 4 },
    tokenizer: { model: bpe({ '</s>': 0, '▁': 1, a: 2, '▁a': 3 }), decoder },
    rowAt: () => Float32Array.of(0, 0, 0, 9),
  });
  const engine = withSampling(await webllm.CreateMLCEngine(OTHER_MODEL, { logLevel: 'ERROR' }));
  const request = { prompt: 'a', max_tokens: 5, temperature: 0, stop: ' ' };
  const [{ text, finish_reason }] = (await engine.completions.create(request)).choices;
  assert.deepEqual([text, finish_reason], ['a', 'stop']);
});
