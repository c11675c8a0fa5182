// Both ways in, through WebLLM's three kinds of page and handler.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { attachProcessor, connectProcessor, withSampling } from '../../web/adapters/webllm.js';
import { STRAY_TOKEN, nextUniforms } from '../support/webllm-gpu.js';
import {
  CHAIN,
  LENGTH,
  MESSAGES,
  PROMPT,
  ask,
  bytewise,
  expectedTexts,
} from '../support/webllm-replies.js';
import { TRANSPORTS } from '../support/webllm-transports.js';
import { MODEL, TOKEN_COUNT } from '../support/webllm.js';

const SEED = 2n ** 63n + 1n;
const CUT = { type: 'topK', k: 12 };
const HEAT = { type: 'temperature', value: 1.5 };

for (const [name, connect] of Object.entries(TRANSPORTS)) {
  describe(`through ${name}`, () => {
    test('withSampling', async (t) => {
      const inWorker = { top_k: 12, temperature: 9, seed: 1 };
      const { engine, restart } = connect(t, (handler) => withSampling(handler, inWorker));
      await engine.reload(MODEL);

      await t.test('serves a page that is not wrapped', async () => {
        const expected = expectedTexts({ chain: [HEAT, CUT], seed: 1 });
        assert.deepEqual(await ask(engine, { chain: [HEAT] }), expected);
      });

      withSampling(engine, { chain: [HEAT] });

      await t.test(
        "lays the request over the page's options, and those over the worker's",
        async () => {
          const ban = { type: 'logitBias', ban: Int32Array.from(PROMPT) };
          assert.deepEqual(
            await Promise.all([ask(engine, { seed: SEED }), ask(engine, { chain: [ban, HEAT] })]),
            [
              expectedTexts({ chain: [HEAT, CUT], seed: SEED }),
              expectedTexts({ chain: [{ ...ban, ban: PROMPT }, HEAT, CUT], seed: 1 }),
            ],
          );
        },
      );

      await t.test('carries a mask', async () => {
        const allowed = new Uint32Array(TOKEN_COUNT / 32);
        const [token] = bytewise('a');
        allowed[token >> 5] = 1 << token;
        assert.deepEqual(await ask(engine, { allowed, max_tokens: 3 }), ['aaa']);
      });

      await t.test('streams log-probabilities, from a worker that has restarted', async () => {
        engine.setLogLevel('ERROR');
        restart();
        const request = { prompt: 'Once', max_tokens: LENGTH, stream: true, logprobs: true };
        let text = '';
        for await (const { choices } of await engine.completions.create(request)) {
          for (const { token, logprob } of choices[0].logprobs?.content ?? []) {
            assert.ok(logprob < 0);
            text += token;
          }
        }
        assert.deepEqual([text], expectedTexts({ chain: [HEAT, CUT], seed: 1 }));
      });

      await t.test("brings the worker's SieveErrors to the page", async () => {
        const request = { messages: MESSAGES, logit_bias: { 999999: 1 } };
        const error = { name: 'SieveError', code: 'INVALID_OPTION', message: /999999/ };
        await assert.rejects(ask(engine, request), error);
        const stream = await engine.chat.completions.create({ ...request, stream: true });
        await assert.rejects(stream.next(), error);
        const chain = [{ type: 'custom', apply() {} }];
        await assert.rejects(ask(engine, { chain }), { message: /apply is a function/ });
        await assert.rejects(ask(engine, { min_p: NaN }), { message: /NaN/ });
        await assert.rejects(ask(engine, { logit_bias: new Map([[1, 1]]) }), { message: /Map/ });
      });
    });

    test('a worker that is not wrapped refuses a wrapped page', async (t) => {
      const { engine } = connect(t, () => {});
      await withSampling(engine).reload(MODEL);
      const error = { code: 'BAD_STATE', message: /withSampling\(handler\)/ };
      await assert.rejects(ask(engine), error);
      await assert.rejects(engine.completions.create({ prompt: 'Once', stream: true }), error);
    });

    test("a processor's calls carry bigints, typed arrays and infinities", async (t) => {
      const { engine } = connect(t, attachProcessor);
      await engine.reload(MODEL);
      const processor = connectProcessor(engine);
      for (const prompt of [Int32Array.from(PROMPT), BigInt64Array.from(PROMPT, BigInt)]) {
        await processor.begin({ chain: CHAIN, seed: SEED, prompt });
        assert.deepEqual(await ask(engine), expectedTexts({ seed: SEED, prompt: PROMPT }));
      }
      await processor.begin({ logprobs: 0 });
      nextUniforms.push(1);
      await ask(engine, { max_tokens: 1 });
      const [{ token, chain }] = await processor.takeLogprobs();
      assert.deepEqual([token, chain.logprob], [STRAY_TOKEN, -Infinity]);
      await assert.rejects(processor.begin({ seed: NaN }), { message: /not NaN/ });
    });
  });
}

test("options that belong to the worker's sampler are refused in the page", (t) => {
  const { engine } = TRANSPORTS['a worker'](t, withSampling);
  assert.throws(() => withSampling(engine, { tokenCount: 9 }), {
    message: /tokenCount must be given in the worker/,
  });
  assert.throws(() => withSampling(engine, () => ({})), { message: /in the worker/ });
});

test('a worker refuses a page that speaks a later version', async (t) => {
  const { engine } = TRANSPORTS['a worker'](t, withSampling);
  await engine.reload(MODEL);
  await assert.rejects(ask(engine, { seed: { logitSieve: 2 } }), /UNSUPPORTED: .* older/);
});
