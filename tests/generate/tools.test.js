import assert from 'node:assert/strict';
import { test } from 'node:test';
import { complete, generate } from 'logit-sieve/generate';
import { z } from 'zod';
import { ASCII, TOOL_PIECES, actor, ask, callOf, speaker, toolTemplate } from './speakers.js';
import { collect } from './toys.js';

const city = {
  type: 'object',
  properties: { city: { $ref: '#/$defs/city' } },
  required: ['city'],
  $defs: { city: { enum: ['Oslo', 'Rome'] } },
};
const tools = [
  { type: 'function', function: { name: 'weather', description: 'Gets it.', parameters: city } },
  { type: 'function', function: { name: 'note', parameters: z.object({ text: z.string() }) } },
  { type: 'function', function: { name: 'time' } },
];
const request = { prompt: ask('Hi'), temperature: 0, maxTokens: 200, tools };
const OSLO = callOf('weather', '{"city": "Oslo"}');
const caller = (script) => actor(TOOL_PIECES, script, { template: toolTemplate });
const callsOf = ({ toolCalls }) => toolCalls.map((call) => [call.name, call.arguments]);

test('calls come apart from the thinking and the text', async () => {
  const model = caller(`<think>Hm</think>\nOne moment.\n${OSLO}\n${callOf('time', '{}')}`);
  const reply = await complete(model, { ...request, stop: ['"', '{'] });
  assert.deepEqual([reply.reasoning, reply.text, reply.finish], ['Hm', 'One moment.', 'end']);
  assert.deepEqual(callsOf(reply), [
    ['weather', { city: 'Oslo' }],
    ['time', {}],
  ]);
  assert.notEqual(reply.toolCalls[0].id, reply.toolCalls[1].id);
  assert.match(model.textOf(model.tokens), /^<system>.*"Gets it\."/);
  const streamed = await collect(generate(model, request));
  assert.equal(streamed.text, '<think>Hm</think>\nOne moment.\n\n');
  const one = await complete(model, { ...request, parallel_tool_calls: false });
  assert.equal(one.toolCalls.length, 1);
});

test('a reply may call nothing, or open a call without closing its thinking', async () => {
  const plain = await complete(caller('Hello.'), request);
  assert.deepEqual([plain.text, plain.toolCalls], ['Hello.', []]);
  const hasty = await complete(caller(`<think>Hm${OSLO}`), { ...request, thinking_budget: 9 });
  assert.deepEqual([hasty.reasoning, hasty.text, hasty.toolCalls.length], ['Hm', '', 1]);
});

test('tool_choice demands a call, names its tool, or forbids any', async () => {
  const demanded = await complete(caller('Hello.'), { ...request, tool_choice: 'required' });
  assert.ok(demanded.toolCalls.length > 0 && demanded.text === '');
  const tool_choice = { type: 'function', function: { name: 'time' } };
  assert.deepEqual(callsOf(await complete(caller(OSLO), { ...request, tool_choice })), [
    ['time', {}],
  ]);
  const none = await complete(caller(OSLO), { ...request, tool_choice: 'none' });
  assert.deepEqual(none.toolCalls, []);
});

test('a call fits its tool and closes in time, whatever the model wants', async () => {
  const pieces = [...ASCII, ...TOOL_PIECES];
  const odds = () => ({ '<tool_call>': 300, a: 100, b: 100, '"': 0.01, others: 1 });
  let [calls, limited, rewinds] = [0, 0, 0];
  for (let seed = 0; seed < 40; seed++) {
    const { replies, stats } = await complete(speaker(pieces, odds, { template: toolTemplate }), {
      ...{ ...request, seed, temperature: 1, maxTokens: 60 + seed, n: 1 + (seed % 3) },
      ...{ tool_choice: seed % 2 ? 'auto' : 'required', banned_strings: ['ab', 'name', 'aa'] },
      tries: seed % 5 ? false : 'distinct',
    });
    for (const { toolCalls, tokens, wasLimited } of replies) {
      assert.equal(tokens.filter((id) => id === 5 + ASCII.length).length, toolCalls.length);
      for (const { name, arguments: given } of toolCalls) {
        const shape = {
          weather: /^\{"city":"(Oslo|Rome)"\}$/,
          note: /^\{"text":".*"\}$/,
          time: /^\{\}$/,
        };
        assert.match(JSON.stringify(given), shape[name]);
      }
      calls += toolCalls.length;
      limited += wasLimited;
    }
    rewinds += stats.rewinds;
  }
  assert.ok(calls > 40 && limited > 5 && rewinds > 5, `${[calls, limited, rewinds]}`);
});

test("arguments are an object, under any tool's name for their schema", async () => {
  const callWith = async (json, tool) =>
    callsOf(
      await complete(caller(callOf('f', json)), { ...request, tools: [{ name: 'f', ...tool }] }),
    );
  for (const key of ['inputSchema', 'input_schema']) {
    assert.deepEqual(await callWith('{"city": "Oslo"}', { [key]: city }), [
      ['f', { city: 'Oslo' }],
    ]);
  }
  const [[, given]] = await callWith('"Oslo"', { parameters: {} });
  assert.equal(given.constructor, Object);
});

test('with a schema too, a reply is either calls or a value', async () => {
  const options = { ...request, schema: { type: 'integer' } };
  const called = await complete(caller(OSLO), options);
  assert.deepEqual([called.value, called.toolCalls.length], [undefined, 1]);
  const answered = await complete(caller('12'), options);
  assert.deepEqual([answered.value, answered.toolCalls], [12, []]);
});

test("calls go back into the chat in our form or in OpenAI's", async () => {
  const model = caller((read) => (read.includes('<tool>') ? 'Cold.' : OSLO));
  const { toolCalls } = await complete(model, request);
  const openAi = [
    { type: 'function', function: { name: 'weather', arguments: '{"city":"Oslo"}' } },
  ];
  for (const tool_calls of [toolCalls, openAi]) {
    const turns = [
      { role: 'assistant', content: null, tool_calls },
      { role: 'tool', content: '-3' },
    ];
    assert.equal(
      (await complete(model, { ...request, prompt: [...ask('Hi'), ...turns] })).text,
      'Cold.',
    );
    assert.ok(
      model.textOf(model.tokens).includes(`<bot>${OSLO.replace(': "Oslo', ':"Oslo')}<tool>-3`),
    );
  }
});

test('a model whose template has no tools is told of them when a call is demanded', async () => {
  const model = actor([], '{"name": "weather", "arguments": {"city": "Rome"}}');
  const reply = await complete(model, { ...request, tool_choice: 'required' });
  assert.deepEqual([reply.text, callsOf(reply)], ['', [['weather', { city: 'Rome' }]]]);
  assert.match(model.textOf(model.tokens), /"Gets it\."[^]*Hi<bot>/);

  const turns = [
    { role: 'assistant', content: '', tool_calls: reply.toolCalls },
    { role: 'tool', content: '31' },
  ];
  await complete(model, { prompt: [...ask('Hi'), ...turns], maxTokens: 1 });
  assert.match(model.textOf(model.tokens), /<bot>.*"Rome".*<user>.*31<bot>/);
});

test('so is one that has the tags, which then calls when it likes, with or without line breaks', async () => {
  const model = actor([...TOOL_PIECES], `Hm.${OSLO.replaceAll('\n', '')}`);
  const { text, toolCalls } = await complete(model, request);
  assert.deepEqual([text, callsOf({ toolCalls })], ['Hm.', [['weather', { city: 'Oslo' }]]]);
  const turns = [
    { role: 'assistant', content: '', tool_calls: toolCalls },
    { role: 'tool', content: '-3' },
  ];
  await complete(model, { ...request, prompt: [...ask('Hi'), ...turns], maxTokens: 1 });
  assert.match(
    model.textOf(model.tokens),
    /<bot><tool_call>\n.*"Oslo".*\n<\/tool_call><user>[^]*-3<bot>/,
  );
});

test('what cannot be honoured is refused by name', () => {
  const xml = (messages, options) =>
    toolTemplate(messages, options).replace(/\{"name": "(\w+)"/, '<function=$1>');
  for (const [model, options, code, message] of [
    [actor([], ''), {}, 'UNSUPPORTED', /tool_choice 'auto'.*has no tools/],
    [actor(TOOL_PIECES, '', { template: xml }), {}, 'UNSUPPORTED', /format other than JSON/],
    [caller(''), { tool_choice: { function: { name: 'sum' } } }, 'INVALID_OPTION', /demands sum/],
    [caller(''), { tools: [], tool_choice: 'required' }, 'INVALID_OPTION', /demands a tool/],
    [caller(''), { tool_choice: 'any' }, 'INVALID_OPTION', /tool_choice must be/],
    [caller(''), { tools: [tools[0], tools[0]] }, 'INVALID_OPTION', /name of tools\[1\]/],
    [caller(''), { tools: [{ type: 'web_search' }] }, 'INVALID_OPTION', /tools\[0\].type/],
  ]) {
    assert.throws(() => generate(model, { ...request, ...options }), { code, message });
  }
});
