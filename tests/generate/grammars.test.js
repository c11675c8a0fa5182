// Grammars in the loop, and where they meet bans, thinking, stops, healing, guesses and tries.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import Ajv from 'ajv';
import fc from 'fast-check';
import { complete, generate } from 'logit-sieve/generate';
import { createGrammar } from 'logit-sieve/grammar';
import { z } from 'zod';
import { randomStream } from '../support/arbitraries.js';
import { ASCII, actor, ask, speaker } from './speakers.js';
import { END, collect } from './toys.js';

const prompt = ask();
const objectOf = (properties) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
});
const schema = objectOf({ tapestry: { type: 'string' }, age: { type: 'integer', maximum: 99 } });
const WORDS = ['{"', 'tap', 'estry', '":', ' "', '",', 'age', 'rug', 'ab', '"}'];
const ANSWER = '{"tapestry": "rug", "age": 7}';
const THINKING = ['<think>', '</think>'];
const greedy = { prompt, temperature: 0 };

/** A model whose every row is new, and which seldom closes a string. */
function rambler(seed, extra = []) {
  const pieces = [...ASCII, ...WORDS, ...extra];
  return speaker(pieces, (_, tokens) => {
    const random = randomStream(tokens.reduce((hash, id) => (Math.imul(hash, 31) + id) | 0, seed));
    const weightOf = (piece) => random() * (/^(a|b|ab|tap|estry|<.*think>)$/.test(piece) ? 60 : 1);
    return Object.fromEntries([END, ...pieces].map((piece) => [piece, weightOf(piece)]));
  });
}

test('a schema, in any spelling, gives a parsed value', async () => {
  const zod = z.object({ tapestry: z.string(), age: z.int().max(99) });
  const response_format = { type: 'json_schema', json_schema: { name: 'card', schema } };
  for (const keys of [{ schema }, { schema: zod }, { response_format }]) {
    const { value, wasLimited } = await complete(actor(WORDS, ANSWER), { ...greedy, ...keys });
    assert.deepEqual([value, wasLimited], [{ tapestry: 'rug', age: 7 }, false]);
  }
});

test('the value is valid, whatever the bans, limits, thinking, guesses and tries', async () => {
  const isValid = new Ajv().compile(schema);
  const seen = { rewinds: 0, kept: 0, limited: 0, thought: 0 };
  const requests = fc.record({
    seed: fc.nat(),
    maxTokens: fc.integer({ min: 30, max: 60 }),
    banned_strings: fc.subarray(['tapestry', 'ab', 'aa', 'age', 'b"', '", "']),
    stop: fc.subarray(['"', 'a']),
    min_tokens: fc.constantFrom(null, 25),
    n: fc.constantFrom(1, 1, 3),
    tries: fc.constantFrom(false, true, 'distinct'),
  });
  const property = fc.asyncProperty(requests, fc.boolean(), async (keys, thinks) => {
    const run = (speculate) =>
      complete(rambler(keys.seed, thinks ? THINKING : []), { ...keys, prompt, schema, speculate });
    const [plain, guessing] = [await run(false), await run(true)];
    for (const [i, { value, finish, tokens, wasLimited, reasoning }] of plain.replies.entries()) {
      assert.ok(isValid(value) && finish === 'end' && tokens.length <= keys.maxTokens);
      assert.deepEqual(guessing.replies[i].tokens, tokens);
      seen.limited += wasLimited;
      seen.thought += Boolean(reasoning);
    }
    seen.rewinds += plain.stats.rewinds;
    seen.kept += guessing.stats.kept;
  });
  await fc.assert(property, { seed: 1, numRuns: 80 });
  for (const [what, count] of Object.entries(seen)) assert.ok(count > 10, `${what}: ${count}`);
});

test('a ban spares a key that the schema demands, and still holds in a value', async () => {
  const options = { ...greedy, schema, banned_strings: ['tapestry'] };
  const model = actor(WORDS, ANSWER);
  const { tokens, stats } = await complete(model, options);
  assert.deepEqual([tokens, stats.rewinds], [[...model.encode(ANSWER).slice(1), 0], 0]);
  const wants = actor(WORDS, ANSWER.replace('rug', 'tapestry'));
  const { value } = await complete(wants, { ...options, maxTokens: 60 });
  assert.doesNotMatch(value.tapestry, /tapestry/);
  const choices = ['tapestry', 'rug'];
  const banned = { ...greedy, banned_strings: ['tapestry'] };
  assert.equal((await complete(actor(WORDS, 'tapestry'), { ...banned, choices })).text, 'rug');
});

test('the caller is told when the limit or the context shaped the reply', async () => {
  for (const [options, members] of [[{ maxTokens: 30 }], [{}, { contextLength: 32 }]]) {
    const model = actor(WORDS, 'Hm', members);
    const reply = await complete(model, { ...greedy, schema, logit_bias: { 40: 1 }, ...options });
    assert.deepEqual([reply.wasLimited, reply.finish, reply.tokens.length], [true, 'end', 30]);
  }
  const tooShort = complete(actor(WORDS, ANSWER), { ...greedy, schema, maxTokens: 3 });
  await assert.rejects(tooShort, { code: 'INVALID_OPTION', message: /takes \d+ tokens/ });
});

test('a text closes even where the model gives its ending no chance', async () => {
  const model = speaker([...ASCII, ...WORDS], () => ({ a: 1 }));
  const { value } = await complete(model, { prompt, schema, maxTokens: 30, seed: 1 });
  assert.match(value.tapestry, /a{5}/);
});

test('forced text is guessed as the model splits it, with or without a tokenizer', async () => {
  for (const hasTokenizer of [true, false]) {
    const model = actor(WORDS, ANSWER);
    const steps = [];
    const onStep = ({ token, forced, guessed, allowed, logits }) =>
      steps.push({ text: model.textOf([token]), forced, guessed, allowed, logits });
    const options = { ...greedy, prompt: model.encode(prompt), schema, onStep };
    const { stats } = await complete(
      hasTokenizer ? model : { ...model, encode: undefined },
      options,
    );
    const textsOf = (key) => steps.filter((step) => step[key]).map(({ text }) => text);
    assert.deepEqual(textsOf('forced'), ['{"', 'tap', 'estry', '":', ' "', ' "', 'age', '":', ' ']);
    assert.deepEqual(textsOf('guessed').slice(-4), [' "', 'age', '":', ' ']);
    assert.ok(stats.passes <= steps.length - 6, `${stats.passes}`);
    assert.equal(steps[0].logits[0], Math.fround(Math.log(1e-9)));
    assert.deepEqual(steps.at(-1).allowed, Uint32Array.of(1, 0, 0, 0));
  }
});

test('a guess that the grammar forbids is never read', async () => {
  const model = actor([], '123456789');
  const read = [];
  const speculate = (tokens) => [tokens.at(-1) + 1, model.idOf('x'), model.idOf('1')];
  const onPass = ({ guesses }) => read.push(model.textOf(guesses));
  const { text } = await complete(model, { ...greedy, regex: /\d+/, speculate, onPass });
  assert.equal(text, '123456789');
  assert.match(read.join(''), /^\d{3,}$/);
});

test('a model thinks freely first, and a resumed reply is parsed whole', async () => {
  const model = actor([...WORDS, ...THINKING], `<think>Hm {</think>\n${ANSWER}`);
  const whole = await complete(model, { ...greedy, schema });
  assert.deepEqual([whole.reasoning, whole.text], ['Hm {', ANSWER]);
  for (const length of [2, 9]) {
    const resume = whole.tokens.slice(0, length);
    assert.deepEqual((await complete(model, { ...greedy, schema, resume })).value, whole.value);
  }
});

test('a healed token may run on into the text of a grammar', async () => {
  const odds = { 'Label:': { ' yes': 3, ' no': 1, ' maybe': 9, others: 1e-9 } };
  const pieces = [...ASCII, 'Label:', ' yes', ' no', ' maybe'];
  const model = speaker(pieces, (text) => odds[text] ?? { [END]: 1, n: 1, others: 1e-9 });
  for (const keys of [{ choices: ['no', 'yes'] }, { regex: /^(no|yes)$/ }]) {
    const { text, tokens } = await complete(model, { ...greedy, prompt: 'Label: ', ...keys });
    assert.deepEqual([text, tokens], ['yes', [model.idOf(' yes'), 0]]);
  }
});

test("a grammar's first space is not taken for the tokenizer's", async () => {
  const model = actor([], ' a', { addsLeadingSpace: true });
  assert.equal((await complete(model, { ...greedy, choices: [' a', ' b'] })).text, ' a');
});

test('distinct tries list the texts of a grammar, however many ways each can be split', async () => {
  const choices = ['tapestry tapestry tapestry tapestry', 'rug', 'ruff'];
  const options = { prompt, choices, n: 8, tries: 'distinct', seed: 1 };
  const { replies, stats } = await complete(rambler(1), options);
  assert.deepEqual(replies.map(({ text }) => text).sort(), choices.toSorted());
  assert.ok(stats.passes < 120, `${stats.passes}`);
});

test("a matcher of the caller's own can follow a rewind", async () => {
  for (let seed = 0; seed < 10; seed++) {
    const model = rambler(seed);
    const grammar = await createGrammar({ vocabulary: model.vocabulary, regex: /([ab]{3}-){4}/ });
    const matcher = grammar.matcher();
    const allowed = (reply) => {
      matcher.rewind(Math.max(reply.length - 1, 0));
      if (reply.length > 0) matcher.accept(reply.at(-1));
      return matcher.allowed();
    };
    const options = { prompt, seed, allowed, banned_strings: ['aab', 'ba'], min_tokens: 99 };
    const { text } = await collect(generate(model, options));
    assert.match(text, /^((?!aab|ba)[ab]{3}-){4}$/);
  }
});
