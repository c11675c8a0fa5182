// One request has one meaning: every front end gives the same text for it, or the same error.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { z } from 'zod';
import { chainFrom, createSampler } from '../../web/index.js';
import { Reference } from '../reference/index.js';
import { FRONT_ENDS, TOKENS } from './front-ends.js';

const LENGTH = 12;
const LETTERS = [...'abcdefgh'].map((letter) => TOKENS.indexOf(letter));
const textOf = (tokens) => tokens.map((token) => TOKENS[token]).join('');

/** A model that writes only LETTERS, none of which is in its prompt. */
const babbler = {
  prompt: 'P',
  rowAt(position) {
    const row = new Float32Array(TOKENS.length).fill(-Infinity);
    LETTERS.forEach((token, i) => (row[token] = ((i * 5 + position * 3) % 8) / 3));
    return row;
  },
};

/** A model that wants to write these tokens and then end. A list is its choices, the best first. */
const wanting = (script, prompt = 'P') => ({
  prompt,
  rowAt(position) {
    const row = Float32Array.from(TOKENS, (token) => ({ x: 1, '<think>': -1 })[token] ?? 0);
    [script[position] ?? '<|end|>']
      .flat()
      .forEach((token, i) => (row[TOKENS.indexOf(token)] = 9 - i));
    return row;
  },
});

function inEveryFrontEnd(name, check) {
  describe(name, () => {
    for (const [frontEnd, run] of Object.entries(FRONT_ENDS)) test(frontEnd, () => check(run));
  });
}

const temperature = (value) => ({ type: 'temperature', value });
const topK = (k) => ({ type: 'topK', k });
const dry = { type: 'dry', multiplier: 2, allowedLength: 1 };

for (const [request, chain, defaults] of [
  [{}, []],
  [{ temperature: 1.5, top_p: 0.8 }, [temperature(1.5), { type: 'topP', p: 0.8 }]],
  [{ topK: 3, topology: 'ring', onStop() {}, forceRefresh: true }, [topK(3)]],
  [{ extra_body: { top_k: 2 }, top_k: 5 }, [topK(2)]],
  [{ min_p: 0.4, temperature: null, top_k: null }, [{ type: 'minP', p: 0.4 }]],
  [{ do_sample: false }, [temperature(0)]],
  [{ rep_pen: 2, repeat_last_n: 3 }, [{ type: 'penalties', repeat: 2, window: 3 }]],
  [{ logit_bias: { [LETTERS[0]]: 2 } }, [{ type: 'logitBias', bias: { [LETTERS[0]]: 2 } }]],
  [{ chain: [{ type: 'entroP' }], top_k: 2 }, [{ type: 'entroP' }, topK(2)]],
  [{ dry_allowed_length: 1 }, [dry], { dry_multiplier: 2, dry_sequence_breakers: [] }],
  [{ top_k: 2 }, [topK(2), temperature(2)], { chain: [topK(6), temperature(2)] }],
]) {
  const reference = new Reference({ chain, seed: 7 });
  const rows = Array.from({ length: LENGTH }, (_, position) => babbler.rowAt(position));
  const expected = textOf(rows.map((row) => reference.sample(row)));
  const name = JSON.stringify([defaults, request].filter(Boolean));

  inEveryFrontEnd(name, async (run) => {
    const call = { ...request, seed: 7, max_tokens: LENGTH };
    assert.deepEqual(await run(babbler, call, defaults), [expected]);
  });
  if (defaults) continue;
  test(`${name} in chainFrom`, async () => {
    const sampler = await createSampler({ chain: chainFrom(request, 'openai'), seed: 7 });
    assert.equal(textOf(rows.map((row) => sampler.sample(row))), expected);
  });
}

const THOUGHT = ['<think>', 'a', '\n', 'b', '</think>', '\n\n'];
const SCHEMA = { type: 'object', properties: { ok: { const: true } }, required: ['ok'] };
const [B, K] = [...'bk'].map((letter) => TOKENS.indexOf(letter));
const JSON_TEXT = '{"ok": true}';
const STORY = { type: 'object', properties: { s: { type: 'string' } }, required: ['s'] };
const endless = ['{', '"', 's', '"', ':', ' ', '"', ...Array(40).fill('a')];
const maskOf = (token) => {
  const mask = new Uint32Array(Math.ceil(TOKENS.length / 32));
  mask[TOKENS.indexOf(token) >> 5] = 1 << TOKENS.indexOf(token);
  return mask;
};

for (const [name, model, request, expected] of [
  [
    'a ban spares a longer word',
    wanting([' variable', [' aria', '.']]),
    { banned_strings: ['aria'] },
    ' variable.',
  ],
  [
    'a ban spares tags and the end',
    wanting(['<think>', [' think', 'a'], '</think>']),
    { bad_words: ['think', 'end'] },
    '<think>a</think>',
  ],
  ...['thinking_budget', 'thinking_token_budget', 'reasoning_max_tokens'].map((key) => [
    key,
    wanting(['<think>', 'a', 'b', 'c', 'd']),
    { [key]: 2 },
    '<think>ab</think>d',
  ]),
  [
    'a tag in an earlier turn opens no thinking',
    wanting([...'abc'], '<think>?<|turn|>'),
    { thinking_budget: 1 },
    'abc',
  ],
  [
    'a tool call ends the thinking',
    wanting(['<think>', '<tool_call>', ...'abc']),
    { thinking_budget: 2 },
    '<think><tool_call>abc',
  ],
  ...['stop', 'stop_strings'].map((key) => [key, wanting([...'abcde']), { [key]: ['cd'] }, 'ab']),
  ['the start of a stop string is text at the end', wanting([...'abc']), { stop: 'cd' }, 'abc'],
  [
    'a stop string applies to the answer',
    wanting([...THOUGHT, 'c', '\n', 'd']),
    { stop: '\n' },
    `${THOUGHT.join('')}c`,
  ],
  [
    'a stop string waits for min_tokens',
    wanting([...'\na\nb\nc']),
    { stop: '\n', min_tokens: 3 },
    '\na\nb',
  ],
  [
    'two stop strings, in one token',
    wanting(['a', '\nUser:']),
    { stop: ['\nUser:', 'User'] },
    'a\n',
  ],
  [
    'two stop strings, in three',
    wanting(['a', '\n', 'User', ':']),
    { stop: ['\nUser:', 'User'] },
    'a\n',
  ],
  ['special tokens are no text', wanting(['a', '<|pad|>', 'b']), {}, 'ab'],
  ['stop_token_ids', wanting([...'abc']), { stop_token_ids: [TOKENS.indexOf('b')] }, 'a'],
  ...['min_tokens', 'min_new_tokens'].map((key) => [key, wanting([]), { [key]: 2 }, 'xx']),
  ['no limit', wanting([...'abc']), { max_tokens: -1 }, 'abc'],
  [
    'a stop string may hold a special token',
    wanting(['a', 'b', '<|turn|>', 'c', 'd']),
    { stop: 'b<|turn|>c' },
    'a',
  ],
  ...Object.entries({
    'a bias as pairs': { logit_bias: [[B, -50]] },
    'a bias as records': { logit_bias: [{ token: B, bias: -50 }] },
    'a bias of -Infinity': { logit_bias: { [B]: -Infinity } },
    'bad_words_ids in extra_body': { extra_body: { bad_words_ids: [[B]] } },
  }).map(([name, request]) => [name, wanting([...'abc']), request, 'axc']),
  ...['\ufeffaria \r\n  \r\nthink\r\n', '"aria"\n"think"', '\ufeff["aria", "think"]'].map(
    (list) => [
      `the saved list ${JSON.stringify(list)}`,
      wanting([' aria', ' think', ' ', ' ']),
      { banned_strings: list },
      'xx  ',
    ],
  ),
  [
    "a schema over the text of the model's end token",
    wanting([...'"a<|end|>b"']),
    { schema: { type: 'string' } },
    '"a<|end|>b"',
  ],
  ['max_new_tokens', wanting([...'abc']), { max_tokens: null, max_new_tokens: 2 }, 'ab'],
  [
    'allowed',
    wanting([]),
    {
      allowed: async (reply, { index }) =>
        reply.length < 2 ? maskOf('ab'[reply.length + index]) : null,
    },
    'ab',
  ],
  ...Object.entries({
    schema: { schema: SCHEMA },
    Zod: { schema: z.object({ ok: z.literal(true) }) },
    json_schema: { json_schema: SCHEMA },
    guided_json: { guided_json: JSON.stringify(SCHEMA) },
    format: { format: SCHEMA },
    structured_outputs: { structured_outputs: { json: SCHEMA } },
    "OpenAI's response_format": {
      response_format: { type: 'json_schema', json_schema: { name: 'r', schema: SCHEMA } },
    },
    "WebLLM's response_format": {
      response_format: { type: 'json_object', schema: JSON.stringify(SCHEMA) },
    },
    'a schema over min_tokens': { schema: SCHEMA, min_tokens: 25 },
    'a schema over a ban': { schema: SCHEMA, banned_strings: ['ok'] },
    'a schema over suppress_tokens': { schema: SCHEMA, suppress_tokens: [K] },
    'a schema over bad_words_ids': { schema: SCHEMA, bad_words_ids: [[K]] },
    'a schema over a stop string': { schema: SCHEMA, stop: [':'] },
  }).map(([name, request]) => [name, wanting([]), request, JSON_TEXT]),
  ['regex', wanting([]), { regex: /[x-z]{2}/ }, 'xx'],
  ['choices', wanting(['yes']), { guided_choice: ['no', 'yes'] }, 'yes'],
  ['a schema closes in time', wanting(endless), { schema: STORY, max_tokens: 13 }, '{"s": "aaa"}'],
  [
    'a schema holds after the thinking',
    wanting(THOUGHT),
    { schema: SCHEMA },
    THOUGHT.join('') + JSON_TEXT,
  ],
  [
    'a schema holds after a budget',
    wanting([...'abc'], '<think>'),
    { schema: SCHEMA, thinking_budget: 1 },
    `a</think>${JSON_TEXT}`,
  ],
  [
    'thinking closes in time for a schema',
    wanting(Array(40).fill('a'), '<think>'),
    { schema: SCHEMA, max_tokens: 16 },
    `aa</think>${JSON_TEXT}`,
  ],
]) {
  inEveryFrontEnd(name, async (run) => {
    const call = { temperature: 0, max_tokens: 30, ...request };
    assert.deepEqual(await run(model, call), [expected]);
  });
}

inEveryFrontEnd('the first of n has the seed, and the others are its forks', async (run) => {
  const row = babbler.rowAt(0);
  const first = await createSampler({ chain: [], seed: 7 });
  const samplers = [first, first.fork(), first.fork()];
  assert.deepEqual(
    await run({ prompt: 'P', rowAt: () => row }, { n: 3, seed: 7, max_tokens: LENGTH }),
    samplers.map((one) => textOf(Array.from({ length: LENGTH }, () => one.sample(row)))),
  );
});

inEveryFrontEnd('an abort ends a wait on allowed', async (run) => {
  for (const expected of ['', 'ab']) {
    const controller = new AbortController();
    const allowed = ({ length }) =>
      length < expected.length ? null : new Promise(() => setTimeout(() => controller.abort()));
    const request = { temperature: 0, max_tokens: 9, signal: controller.signal, allowed };
    assert.equal((await run(wanting([...'abc']), request)).join(''), expected);
  }
});

inEveryFrontEnd('tries spread over equal tokens', async (run) => {
  const row = Float32Array.from(TOKENS, (_, id) => (LETTERS.includes(id) ? 0 : -Infinity));
  const texts = await run({ prompt: 'P', rowAt: () => row }, { n: 8, tries: true, max_tokens: 1 });
  assert.deepEqual(texts.sort().join(''), 'abcdefgh');
});

for (const [request, message] of [
  [{ top_p: '0.9' }, 'top_p must be of type number, not "0.9"'],
  [{ top_k: 2, topK: 3 }, 'top_k and topK disagree'],
  [{ num_beams: 4, tfs_z: 0.9 }, 'num_beams, tfs_z cannot be honoured; remove them to go without'],
  [{ max_token: 5 }, 'max_token is an unknown key: did you mean max_tokens?'],
  [
    { banned_strings: ['/colou?r/'] },
    'banned_strings has the pattern /colou?r/, but can ban only plain text',
  ],
  [{ chain: [topK(2)], top_k: 3 }, 'top_k is set twice: by its key, and by a topK stage'],
  [{ n: 0 }, 'n must be a whole number from 1 to 1024, not 0'],
  [{ stop: [''] }, 'stop[0] must be a string of one or more whole characters, not ""'],
  [{ seed: 0.5 }, 'seed must be a safe integer or a bigint, not 0.5'],
  [{ top_logprobs: 2 }, 'top_logprobs needs logprobs: true'],
  [{ schema: SCHEMA, regex: 'a' }, 'regex and schema disagree'],
  [
    { n: 2, tries: true, temperature: 0 },
    "tries cannot spread a greedy request: raise the temperature, or use 'distinct'",
  ],
]) {
  inEveryFrontEnd(`${JSON.stringify(request)} is refused`, (run) =>
    assert.rejects(run(babbler, request), {
      code: 'INVALID_OPTION',
      message: `request: ${message}`,
    }),
  );
}
