// Whisper, on speech from Debian's flite. Each version needs a test file of its own, since their
// native ONNX runtimes cannot share a process.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { ensureFiles } from '../../tools/model/ensure.js';
import { withSampling } from '../../web/adapters/transformers.js';
import { CHAIN, ONE_THREAD, assertDraws } from '../support/transformers-run.js';

const folder = await ensureFiles('Xenova/whisper-tiny', [
  ...['config.json', 'generation_config.json', 'preprocessor_config.json'],
  ...['tokenizer.json', 'tokenizer_config.json'],
  ...['onnx/encoder_model_quantized.onnx', 'onnx/decoder_model_merged_quantized.onnx'],
]);

const WAV_HEADER = 44;

/** This voice speaks at Whisper's 16 kHz. */
function speech(text) {
  const scratch = mkdtempSync(join(tmpdir(), 'logit-sieve-'));
  const file = join(scratch, 'speech.wav');
  execFileSync('flite', ['-voice', 'slt', '-t', text, '-o', file]);
  const { buffer } = Uint8Array.from(readFileSync(file));
  rmSync(scratch, { recursive: true });
  return Float32Array.from(new Int16Array(buffer, WAV_HEADER), (sample) => sample / 32768);
}

export function testWhisper(library) {
  const audio = speech('The weather is lovely today. We will walk to the river.');
  const timed = { language: 'en', return_timestamps: true };
  let stock, transcriber, expected;

  before(async () => {
    const options = { dtype: 'q8', ...ONE_THREAD };
    stock = await library.pipeline('automatic-speech-recognition', folder, options);
    transcriber = withSampling(stock);
    expected = await stock(audio, timed);
    assert.match(expected.text, /weather is lovely today.*river/);
    assert.ok(expected.chunks.at(-1).timestamp[1] > 2);
  });
  after(() => stock.dispose());

  test('withSampling gives the stock text and timestamps', async () => {
    assert.deepEqual(await transcriber(audio, { ...timed, force_full_sequences: false }), expected);
  });

  test("withSampling draws from rows that Whisper's own rules have edited", async () => {
    const steps = [];
    const options = { ...timed, max_new_tokens: 8, chain: CHAIN, seed: 1 };
    await transcriber(audio, { ...options, onStep: (step) => steps.push(step) });
    const { timestamp_begin } = stock.tokenizer;
    assert.ok(steps[0].token >= timestamp_begin);
    assert.ok(steps[0].logits.subarray(0, timestamp_begin).every((logit) => logit === -Infinity));
    assertDraws(steps, { prompt: [], seed: 1 });
  });

  test('timestamps do not linger into the next call', async () => {
    const tokens = [];
    const transcriber = withSampling(stock, { onStep: ({ token }) => tokens.push(token) });
    assert.deepEqual(await transcriber(audio, timed), expected);

    tokens.length = 0;
    const { text } = await transcriber(audio, { language: 'en', max_new_tokens: 5 });
    assert.match(text, /weather is lovely/);
    assert.ok(tokens.every((token) => token < stock.tokenizer.timestamp_begin));
  });
}
