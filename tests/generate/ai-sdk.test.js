// The language model, through the real AI SDK and Zod.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Output, generateText, stepCountIs, streamText, tool } from 'ai';
import { languageModel } from 'logit-sieve/ai-sdk';
import { complete } from 'logit-sieve/generate';
import { z } from 'zod';
import { TOOL_PIECES, actor, ask, callOf, speaker, toolTemplate } from './speakers.js';

const saying = (script) => actor(TOOL_PIECES, script, { template: toolTemplate });
const THOUGHT = '<think>Hm.</think>\nYes. No.';

async function listOf(stream) {
  const items = [];
  for await (const item of stream) items.push(item);
  return items;
}

test('generateText gives the text, the reasoning and the usage', async () => {
  const model = saying(THOUGHT);
  const call = { model: languageModel(model), system: 'Be brief.', prompt: 'Well?' };
  const { text, reasoningText, finishReason, usage } = await generateText(call);
  assert.deepEqual([text, reasoningText, finishReason], ['Yes. No.', 'Hm.', 'stop']);
  const read = model.encode([{ role: 'system', content: 'Be brief.' }, ...ask('Well?')]).length;
  assert.deepEqual([usage.inputTokens, usage.outputTokens], [read, 15]);
  assert.equal(usage.outputTokenDetails.reasoningTokens, 3);
  assert.equal((await generateText(call)).usage.inputTokenDetails.cacheReadTokens, read - 1);

  assert.equal((await generateText({ ...call, stopSequences: ['.'] })).text, 'Yes');
  assert.equal((await generateText({ ...call, maxOutputTokens: 8 })).finishReason, 'length');
});

test('streamText gives them piece by piece', async () => {
  const result = streamText({ model: languageModel(saying(THOUGHT)), prompt: 'Well?' });
  const parts = await listOf(result.fullStream);
  const deltas = (type) => parts.filter((part) => part.type === type).map(({ text }) => text);
  assert.deepEqual(
    [deltas('reasoning-delta'), deltas('text-delta')],
    [[...'Hm.'], [...'Yes. No.']],
  );
  assert.equal(await result.finishReason, 'stop');
});

test("a call's settings override its provider options, and those the defaults", async () => {
  const model = speaker([...'abcd'], () => ({ a: 4, b: 3, c: 2, d: 1 }));
  const { text } = await generateText({
    model: languageModel(model, { top_k: 1, temperature: 9, max_tokens: 40, min_p: 0.9 }),
    providerOptions: { 'logit-sieve': { min_p: 0.1, top_k: 2, banned_strings: ['aa'] } },
    ...{ prompt: 'a', topK: 3, temperature: 0.8, seed: 7, frequencyPenalty: 0.1 },
  });
  const same = await complete(model, {
    ...{ prompt: ask('a'), top_k: 3, temperature: 0.8, seed: 7, frequency_penalty: 0.1 },
    ...{ min_p: 0.1, banned_strings: ['aa'], max_tokens: 40 },
  });
  assert.equal(text, same.text);
  assert.match(text, /^[a-d]{40}$/);
});

test('structured output fits its schema, even from a model that would not close it', async () => {
  const schema = z.object({ name: z.string().describe('in full'), age: z.int().min(18).max(99) });
  const call = { prompt: 'Who?', output: Output.object({ schema }), maxOutputTokens: 60, seed: 1 };
  const model = saying('{"name": "Ada", "age": 36}');
  const streamed = streamText({ ...call, model: languageModel(model) });
  assert.ok((await listOf(streamed.partialOutputStream)).length > 3);
  assert.deepEqual(await streamed.output, { name: 'Ada', age: 36 });
  assert.match(model.textOf(model.tokens), /in full/);

  const stuck = await generateText({ ...call, model: languageModel(saying('No.')) });
  assert.match(stuck.output.name, /^x{30}/);
  assert.equal(stuck.providerMetadata['logit-sieve'].wasLimited, true);
});

for (const run of [generateText, streamText]) {
  test(`${run.name} runs a tool, and gives the model its result`, async () => {
    const model = saying((read) =>
      read.includes('<tool>{"degrees":-3}') ? 'Cold.' : callOf('weather', '{"city": "Oslo"}'),
    );
    const asked = [];
    const weather = tool({
      inputSchema: z.object({ city: z.string() }),
      execute: async (input) => (asked.push(input), { degrees: -3 }),
    });
    const call = { prompt: 'Oslo?', tools: { weather }, stopWhen: stepCountIs(3) };
    const result = await run({ ...call, model: languageModel(model) });
    assert.deepEqual([await result.text, asked], ['Cold.', [{ city: 'Oslo' }]]);
    assert.deepEqual(
      (await result.steps).map(({ finishReason }) => finishReason),
      ['tool-calls', 'stop'],
    );
  });
}

test('a named tool is called on a model that knows no tools', async () => {
  const { toolCalls } = await generateText({
    ...{ model: languageModel(actor([], 'No.')), prompt: 'Pick.', seed: 1 },
    tools: { pick: tool({ inputSchema: z.object({ side: z.literal('left') }) }) },
    toolChoice: { type: 'tool', toolName: 'pick' },
  });
  assert.deepEqual([toolCalls[0].toolName, toolCalls[0].input], ['pick', { side: 'left' }]);
});

test('an abort rejects generateText, and ends a stream', async () => {
  const endless = speaker(['a'], () => ({ a: 1 }));
  function aborting() {
    const controller = new AbortController();
    const onStep = ({ position }) => position === 5 && controller.abort();
    return {
      model: languageModel(endless, { onStep }),
      prompt: 'a',
      abortSignal: controller.signal,
    };
  }
  await assert.rejects(generateText(aborting()), { name: 'AbortError' });
  assert.equal((await listOf(streamText(aborting()).fullStream)).at(-1).type, 'abort');
});

test('what the model cannot take is refused by name', async () => {
  const content = [{ type: 'image', image: Uint8Array.of(1), mediaType: 'image/png' }];
  const model = languageModel(saying(''));
  await assert.rejects(generateText({ model, messages: [{ role: 'user', content }] }), /file part/);
  for (const [options, message] of [
    [{ temprature: 1 }, /temprature/],
    [{ n: 2 }, /n must be 1/],
  ]) {
    await assert.rejects(
      generateText({ model: languageModel(saying(''), options), prompt: 'a' }),
      message,
    );
  }
});
