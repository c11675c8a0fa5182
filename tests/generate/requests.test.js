// A request's keys in place of a sampler: defaults, thinking, healing, several replies, and checks.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { createSampler } from 'logit-sieve';
import { complete, generate } from 'logit-sieve/generate';
import { actor, ask, speaker } from './speakers.js';
import { END, collect } from './toys.js';

const prompt = ask('ab');
const texts = ({ replies }) => replies.map(({ text }) => text);
const babble = (text) => ({ a: 3, b: 2, ' ': 1, [END]: text.length / 8 });
const babbler = (options) => speaker([...'ab '], babble, options);

describe('keys', () => {
  test('give the reply of the sampler that they describe', async () => {
    const model = babbler();
    const chain = [
      { type: 'temperature', value: 0.7 },
      { type: 'minP', p: 0.3 },
    ];
    for (let seed = 0; seed < 5; seed++) {
      const sampler = await createSampler({ vocabulary: model.vocabulary, chain, seed });
      const keyed = await complete(model, {
        prompt,
        temperature: 0.7,
        min_p: 0.3,
        seed,
        stop: null,
      });
      assert.deepEqual(keyed.tokens, (await complete(model, { prompt, sampler })).tokens);
    }
  });

  test("override the model's defaults, which a sampler never gets", async () => {
    const model = babbler({ defaults: { do_sample: false, bos_token_id: 1 } });
    const textOf = async (options) =>
      (await complete(model, { prompt, maxTokens: 8, ...options })).text;
    assert.equal(await textOf({ seed: 3 }), 'aaaaaaaa');
    assert.match(await textOf({ seed: 3, temperature: 1 }), /b/);
    const sampler = await createSampler({ vocabulary: model.vocabulary, seed: 3 });
    assert.equal(await textOf({ sampler }), await textOf({ seed: 3, temperature: 1 }));
  });

  test('that cannot be honoured are refused at once', async () => {
    const model = babbler();
    const sampler = await createSampler({ vocabulary: model.vocabulary });
    for (const [options, message] of [
      [{ sampler, min_p: 0.1 }, /own chain and seed.*minP/],
      [{ sampler, seed: 1 }, /own chain and seed.*seed/],
      [{ sampler: [sampler, sampler] }, /different one for each/],
      [{ sampler: [sampler], n: 2 }, /place of n/],
      [{ check: () => true }, /use complete/],
      [{ speculat: false }, /did you mean speculate/],
      [{ prompt: 'a', template: {} }, /template needs messages/],
      [{ prompt: undefined }, /prompt must be/],
      [{ enable_thinking: false }, /does not take enable_thinking: use template/],
      [{ nan: 'mask' }, /does not take nan/],
      [{ heal: 1 }, /heal must be/],
    ]) {
      assert.throws(() => generate(model, { prompt, ...options }), { name: 'SieveError', message });
    }
  });

  test('an end token can be added', async () => {
    const model = actor([], 'one; two');
    const { text, finish } = await complete(model, { prompt, stop_token_ids: [model.idOf(';')] });
    assert.deepEqual([text, finish], ['one', 'end']);
  });
});

describe('thinking', () => {
  const thinker = () => actor(['<think>', '</think>'], '<think>Hm. Well.</think>\n\nYes. No.');

  test('is kept apart from the answer, where alone a stop string counts', async () => {
    const { text, reasoning, finish } = await complete(thinker(), { prompt, stop: '.' });
    assert.deepEqual([reasoning, text, finish], ['Hm. Well.', 'Yes', 'stop']);
    const streamed = await collect(generate(thinker(), { prompt }));
    assert.equal(streamed.text, '<think>Hm. Well.</think>\n\nYes. No.');
  });

  test('keeps its budget over a resume, and complete gives the whole reply', async () => {
    const options = { prompt, thinking_budget: 5, maxTokens: 9, temperature: 0 };
    const whole = await complete(thinker(), options);
    const resume = whole.tokens.slice(0, 3);
    const again = await complete(thinker(), { ...options, resume, maxTokens: 6 });
    assert.equal(whole.reasoning.trim(), 'Hm. W');
    assert.deepEqual([again.reasoning, again.tokens], [whole.reasoning, whole.tokens]);
  });
});

test('an aborted call gives back the reply that it resumed', async () => {
  const model = babbler();
  const resume = model.encode('ab').slice(1);
  const { text, tokens, finish } = await complete(model, {
    prompt,
    resume,
    signal: AbortSignal.abort(),
  });
  assert.deepEqual([text, tokens, finish], ['ab', resume, 'abort']);
});

describe('healing', () => {
  const PIECES = ['The', ' ', ' c', ' ca', ' cat', ' cap', ' dog', 'a', 't', 's', '?'];
  // Like a real model, it is at a loss after a token that it would not have written there.
  const ODDS = {
    The: { ' dog': 6, ' cat': 3, ' cap': 1 },
    'The cat': { s: 1 },
    ...{ 'The ca': { '?': 1 }, 'The ': { '?': 1 } },
  };
  const model = speaker(PIECES, (text) => ODDS[text]);
  const textOf = async (options) => (await complete(model, { temperature: 0, ...options })).text;

  test('finishes the word that a text or a begun reply ends in', async () => {
    assert.equal(await textOf({ prompt: 'The ca' }), 'ts');
    assert.equal(await textOf({ prompt: 'The ' }), 'dog');
    assert.equal(
      await textOf({ prompt: [...ask(), { role: 'assistant', content: 'The ca' }] }),
      'ts',
    );
  });

  test('takes back more tokens only if one longer token could replace them', async () => {
    const odds = { The: { ' cats': 1, ' c': 1e-3 }, 'The c': { a: 1, o: 1 }, 'The ca': { '?': 1 } };
    const split = speaker(['The', ' c', 'a', 'o', ' cats', '?'], (text) => odds[text]);
    const run = (prompt) => complete(split, { prompt, temperature: 0 });
    assert.equal((await run('The ca')).text, 'ts');
    assert.equal(split.textOf((await run('The co')).tokens), `o${END}`);
  });

  test("is off on request, for token ids, and with a sampler of the caller's", async () => {
    assert.equal(await textOf({ prompt: 'The ca', heal: false }), '?');
    assert.equal(await textOf({ prompt: model.encode('The ca') }), '?');
    const chain = [{ type: 'topK', k: 1 }];
    const sampler = await createSampler({ vocabulary: model.vocabulary, chain });
    assert.equal(await textOf({ prompt: 'The ca', sampler, temperature: null }), '?');
    assert.equal(await textOf({ prompt: 'The ca', sampler, temperature: null, heal: true }), 'ts');
  });

  test("leaves the prompt's text to neither bans nor stops, and the rest to both", async () => {
    assert.equal(await textOf({ prompt: 'The cat', banned_strings: ['cat'], stop: 'cat' }), 's');
    assert.equal(await textOf({ prompt: 'The ca', banned_strings: ['cats'] }), 'p');
    assert.equal(await textOf({ prompt: 'The ca', stop: 's' }), 't');
  });

  test('goes on after a resume, and serves each of several replies', async () => {
    const head = await collect(generate(model, { prompt: 'The ca', temperature: 0, maxTokens: 1 }));
    const tail = await collect(generate(model, { prompt: 'The ca', resume: head.tokens }));
    assert.deepEqual([head.text, tail.text], ['t', 's']);
    const all = await complete(model, { prompt: 'The ca', n: 5, tries: 'distinct' });
    assert.deepEqual(texts(all).sort(), ['p', 'ts']);
  });
});

describe('n replies', () => {
  const chain = [{ type: 'banPhrases', phrases: ['aba', 'b b'] }];

  for (const tries of [false, true]) {
    test(`in a batch or in turn are those of single runs, with tries: ${tries}`, async () => {
      const N = 40;
      const parent = await createSampler({ vocabulary: babbler().vocabulary, chain, seed: 5 });
      const forks = () => [parent, ...Array.from({ length: N - 1 }, () => parent.fork())];
      const samplers = tries ? parent.tries(N) : forks();
      const listed = await complete(babbler(), {
        prompt,
        sampler: samplers.map((one) => one.clone()),
      });
      const singles = [];
      for (const sampler of samplers)
        singles.push((await complete(babbler(), { prompt, sampler })).text);
      assert.deepEqual(texts(listed), singles);
      for (const batches of [true, false]) {
        const all = await complete(babbler({ batches }), { prompt, chain, seed: 5, n: N, tries });
        assert.deepEqual(texts(all), singles);
        assert.ok(all.stats.rewinds > 10);
      }
    });
  }

  test('read the prompt once, and take a pass for each token of the longest', async () => {
    const model = babbler();
    const { replies, stats } = await complete(model, {
      prompt: ask('a'.repeat(100)),
      n: 8,
      seed: 1,
    });
    const lengths = replies.map(({ tokens }) => tokens.length);
    assert.equal(model.passes.length, Math.max(...lengths));
    assert.ok(stats.positions <= 102 + lengths.reduce((a, b) => a + b));
  });

  test('run no more than 32 at a time', async () => {
    const model = babbler();
    const { replies } = await complete(model, { prompt, n: 300, seed: 1 });
    assert.equal(replies.filter(({ finish }) => finish === 'end').length, 300);
    assert.ok(Math.max(...model.passes) <= 32);
  });

  test('have their own masks, and each a last piece when aborted', async () => {
    const model = babbler();
    const controller = new AbortController();
    const mask = new Uint32Array(1);
    const allowed = (reply, { index }) => {
      if (reply.length === 2) controller.abort();
      return mask.fill(1 << model.idOf('ab'[index % 2]));
    };
    const { replies } = await complete(model, {
      prompt,
      n: 40,
      allowed,
      signal: controller.signal,
    });
    assert.deepEqual(texts({ replies }).slice(0, 3), ['aa', 'bb', 'aa']);
    assert.deepEqual(
      replies.map(({ finish }) => finish),
      Array(40).fill('abort'),
    );
  });
});

describe('check', () => {
  const ODDS = { '': { a: 5, b: 3, c: 2 }, c: { c: 99, [END]: 1 } };
  const odds = (text) => ODDS[text] ?? (text[0] === 'c' && text.length < 50 ? { c: 1 } : undefined);

  test('gives the first reply that passes, and stops the rest', async () => {
    const model = speaker([...'abc'], odds);
    const check = async ({ text }) => text === 'b';
    const reply = await complete(model, { prompt, n: 3, temperature: 0, check });
    assert.deepEqual([reply.text, reply.passed, texts(reply)], ['b', true, ['a', 'b']]);
    assert.ok(model.passes.length < 5);
  });

  test('or else the likeliest, having seen each reply once', async () => {
    for (let seed = 0; seed < 10; seed++) {
      const seen = [];
      const check = ({ text }) => void seen.push(text);
      const reply = await complete(speaker([...'abc'], odds), { prompt, n: 9, seed, check });
      assert.deepEqual([reply.text, reply.passed], ['a', false]);
      assert.deepEqual(seen.sort(), ['a', 'b', 'c', 'c'.repeat(50)]);
    }
  });

  test('that throws fails the call, and one that hangs can be aborted', async () => {
    const model = speaker([...'abc'], odds);
    const check = () => assert.fail('no tests');
    await assert.rejects(complete(model, { prompt, n: 2, check }), /no tests/);
    const controller = new AbortController();
    const hangs = () => new Promise(() => setTimeout(() => controller.abort()));
    const reply = await complete(model, { prompt, n: 2, check: hangs, signal: controller.signal });
    assert.deepEqual([reply.passed, reply.finish], [false, 'abort']);
  });
});

test('a choice keeps its first space after the thinking', async () => {
  const model = actor(['<think>', '</think>'], '<think>a</think>\n yes');
  const request = { prompt: ask(), temperature: 0, choices: [' yes'] };
  assert.equal((await complete(model, request)).text, ' yes');
});

test("another runtime's limit or switch is refused, wherever it stands", async () => {
  const asking = (keys) => complete(actor([], 'a'), { prompt: ask(), ...keys });
  await assert.rejects(asking({ max_length: 3 }), /use maxTokens/);
  await assert.rejects(asking({ extra_body: { enable_thinking: false } }), /use template/);
});
