import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { createSampler } from 'logit-sieve';
import { generate } from 'logit-sieve/generate';
import { createVocabulary } from 'logit-sieve/text';
import {
  END,
  GREEDY,
  clock,
  collect,
  hashedRows,
  modelOf,
  plainReply,
  saying,
  scripted,
} from './toys.js';

const LETTERS = [...'abcdefghijkl'];
const ids = (count) => Array.from({ length: count }, (_, i) => i + 1);
const vocabulary = createVocabulary([END, ...LETTERS]);
const rows = hashedRows(vocabulary.size, 6);
const samplerOf = (options) => createSampler({ vocabulary, seed: 1, ...options });

/** The state of a sampler that has drawn just `count` tokens from this model. */
async function stateAfter(pieces, count) {
  const { sampler, run } = await saying(pieces);
  await run({ maxTokens: count, speculate: false });
  return sampler.save();
}

describe('text', () => {
  test('comes in whole characters, and an unfinished one is left out', async () => {
    const fox = [...Buffer.from('🦊')].map((byte) => Uint8Array.of(byte));
    const { run } = await saying(['a', ...fox, 'b']);
    assert.deepEqual((await run()).texts, ['a', '🦊', 'b', '']);
    const cut = await run({ maxTokens: 3 });
    assert.deepEqual([cut.text, cut.tokens, cut.finish], ['a', [1, 2, 3], 'length']);
  });

  test('a character that maxTokens split is given whole on resuming', async () => {
    const { run } = await saying([Uint8Array.of(0x61, 0xc3), Uint8Array.of(0xa9)]);
    const head = await run({ maxTokens: 1 });
    assert.deepEqual([head.text, (await run({ resume: head.tokens })).text], ['a', 'é']);
  });

  test('the end token is among the tokens, and not in the text', async () => {
    const { text, tokens, finish, pieces } = await (await saying(['a', 'b'])).run();
    assert.deepEqual([text, tokens, finish], ['ab', [1, 2, 0], 'end']);
    assert.equal(pieces.filter((piece) => 'finish' in piece).length, 1);
  });

  for (const [name, pieces, stop, texts] of [
    ['inside a token', ['one', ' two. three'], '.', ['one', ' two']],
    ['across tokens', ['a', 'b<', '/', 's>c'], '</s>', ['a', 'b']],
    ['that overlaps itself', ['x', 'a', 'a', 'a', 'b'], 'aab', ['x', 'a', '']],
    ['that is completed first', ['xabcd'], ['bc', 'abcd'], ['xa']],
  ]) {
    test(`a stop string ${name} ends the text`, async () => {
      const result = await (await saying(pieces)).run({ stop });
      assert.deepEqual([result.texts, result.finish], [texts, 'stop']);
    });
  }

  test('what only began like a stop string is held, and then given', async () => {
    const { run } = await saying(['a', '\n', 'b', '\n']);
    assert.deepEqual((await run({ stop: '\n\n' })).texts, ['a', '\nb', '\n']);
  });

  test("a chat's reply loses the space that the tokenizer puts before a first word", async () => {
    const chat = [{ role: 'user', content: 'Hi' }];
    const textOf = async (addsLeadingSpace, options) => {
      const { run } = await saying([' Hi', ' you'], { addsLeadingSpace, encode: () => [0] });
      return (await run(options)).text;
    };
    assert.equal(await textOf(true, { prompt: chat }), 'Hi you');
    assert.equal(await textOf(true, { prompt: 'Say:' }), ' Hi you');
    assert.equal(await textOf(false, { prompt: chat }), ' Hi you');
    assert.equal(await textOf(true, { prompt: chat, dropLeadingSpace: false }), ' Hi you');
    assert.equal(await textOf(false, { dropLeadingSpace: true }), 'Hi you');
  });
});

describe('limits', () => {
  test('maxTokens 0 reads nothing', async () => {
    const { run, model } = await saying(LETTERS);
    const { tokens, finish } = await run({ maxTokens: 0 });
    assert.deepEqual([tokens, finish, model.reads], [[], 'length', []]);
  });

  test('neither the reply nor a guess goes past the context', async () => {
    const { run, model } = await saying(LETTERS, { contextLength: 4 });
    const { text, finish } = await run({ speculate: ids(12) });
    assert.deepEqual([text, finish, model.held.length], ['abc', 'length', 3]);
  });

  test('a stop string amid right guesses leaves the sampler at that token', async () => {
    const { run, sampler } = await saying(LETTERS);
    const { text, stats } = await run({ speculate: ids(12), stop: 'c' });
    assert.deepEqual([text, stats.passes, stats.kept], ['ab', 2, 2]);
    assert.ok(stats.guessed > 2);
    assert.deepEqual(sampler.save(), await stateAfter(LETTERS, 3));
  });

  test('nothing after a guessed end token is read', async () => {
    const { run, model } = await saying(['a', 'b']);
    const { tokens, finish, stats } = await run({ speculate: [1, 2, 0, 1, 1] });
    assert.equal(stats.kept, 1);
    assert.deepEqual([tokens, finish, model.held], [[1, 2, 0], 'end', [0, 1, 2]]);
  });
});

describe('each step is seen once', () => {
  test('by a custom stage and by allowed, however the guesses fare', async () => {
    const [histories, replies] = [[], []];
    const apply = ({ history }) => void histories.push([...history]);
    const { run } = await saying(LETTERS, { chain: [{ type: 'custom', apply }] });
    const allowed = async (reply) => void replies.push(reply);
    const { stats } = await run({ speculate: [1, 2, 9, 4, 5, 6, 7], allowed, logprobs: 1 });
    const prefixes = Array.from({ length: 13 }, (_, length) => ids(length));
    assert.deepEqual(replies, prefixes);
    assert.deepEqual(
      histories,
      prefixes.map((reply) => [0, ...reply]),
    );
    assert.ok(stats.kept > 0 && stats.kept < stats.guessed);
  });

  test('by onStep, with a state and a row that give its token again', async () => {
    const sampler = await samplerOf({ chain: [{ type: 'mirostat' }] });
    const [steps, passes] = [[], []];
    const model = modelOf(rows);
    const { tokens, stats } = await collect(
      generate(model, {
        ...{ sampler, prompt: [1, 2], maxTokens: 40 },
        onStep: (step) => steps.push(step),
        onPass: (pass) => passes.push(pass),
      }),
    );
    assert.equal(steps.length, tokens.length);
    for (const { position, token, logits, state } of steps) {
      assert.deepEqual(logits, rows([1, 2, ...tokens.slice(0, position)]));
      sampler.restore(state);
      assert.deepEqual([sampler.sample(logits), tokens[position]], [token, token]);
    }
    assert.deepEqual(
      passes.map(({ read, guesses }) => [read, guesses]),
      model.reads.map(({ tokens, count }) => [
        tokens.length,
        tokens.slice(tokens.length - count + 1),
      ]),
    );
    assert.ok(stats.kept > 0);
    assert.deepEqual(stats, {
      passes: model.reads.length,
      positions: model.reads.flatMap((read) => read.tokens).length,
      reused: 0,
      guessed: passes.flatMap(({ guesses }) => guesses).length,
      kept: steps.filter(({ guessed }) => guessed).length,
      rewinds: 0,
    });
  });

  test('by logprobs, which stay with their tokens while those are held', async () => {
    const odds = { '': { a: 0.7, b: 0.3 }, a: { a: 0.4, b: 0.6 } };
    const { run } = await scripted(['a', 'b'], (text) => odds[text]);
    const [{ tokens, logprobs }] = (await run({ stop: 'aa', logprobs: 2 })).pieces;
    assert.deepEqual(tokens, [1, 2]);
    const shares = logprobs.map(({ model }) => Math.exp(model.logprob).toFixed(4));
    assert.deepEqual(shares, ['0.7000', '0.6000']);
  });
});

describe('ending early', () => {
  test('a break leaves the sampler with just the tokens that were yielded', async () => {
    const pieces = ['x', 'a', 'a', 'a', 'y'];
    const { start, run, sampler } = await saying(pieces);
    // The first "a" is yielded when the third has been drawn.
    for await (const { text } of start({ stop: 'aab', speculate: [1, 2, 2, 2] })) {
      if (text === 'a') break;
    }
    assert.deepEqual(sampler.save(), await stateAfter(pieces, 2));
    assert.equal((await run()).text, 'xaaay');
  });

  test('an abort drops what was held, and reads no more', async () => {
    const { run, model } = await saying(LETTERS);
    const controller = new AbortController();
    const onStep = ({ position }) => position === 1 && controller.abort();
    const { signal } = controller;
    const { texts, finish } = await run({ signal, onStep, stop: 'bx', speculate: false });
    assert.deepEqual([texts, finish, model.reads.length], [['a', ''], 'abort', 2]);
    assert.deepEqual([(await run({ signal })).texts, model.reads.length], [[''], 2]);
  });

  test('a timer can abort a long prompt, on a model that never leaves the task', async () => {
    const model = modelOf(() => {
      for (const until = Date.now() + 12; Date.now() < until;);
      clock.now += 12;
      return [0, 1];
    });
    const options = { sampler: await samplerOf(), prompt: Array(50_000).fill(1) };
    const signal = AbortSignal.timeout(5);
    const { finish, stats } = await collect(generate(model, { ...options, signal }));
    assert.equal(finish, 'abort');
    assert.ok(stats.positions <= 1024, `${stats.positions}`);
  });

  for (const where of ['read', 'rewind']) {
    test(`a throw in ${where} reaches the caller, and the model serves again`, async () => {
      const { run, model, sampler } = await saying(LETTERS);
      const works = model[where];
      let calls = 0;
      model[where] = async (...args) => {
        const result = await works(...args);
        if (++calls === 2) throw new Error('out of memory');
        return result;
      };
      await assert.rejects(
        run({ speculate: [1, 2, 9, 9], stop: where === 'read' ? 'ax' : 'bcx' }),
        /out of memory/,
      );
      assert.deepEqual(sampler.save(), await stateAfter(LETTERS, where === 'read' ? 0 : 1));
      assert.equal((await run()).text, LETTERS.join(''));
    });
  }
});

describe('sharing', () => {
  async function jobs() {
    const samplers = (await samplerOf({ chain: [{ type: 'minP', p: 0.01 }] })).tries(3);
    const all = samplers.map((sampler, i) => ({ sampler, prompt: [3, 4, i], maxTokens: 12 }));
    const expected = all.map((job) => plainReply(rows, { ...job, sampler: job.sampler.clone() }));
    return { all, expected: expected.map(({ text }) => text) };
  }

  test('loops that start together on one model take turns', async () => {
    const { all, expected } = await jobs();
    const model = modelOf(rows);
    const results = await Promise.all(all.map((job) => collect(generate(model, job))));
    assert.deepEqual(
      results.map(({ text }) => text),
      expected,
    );
  });

  test('loops that are stepped in turn, or dropped, do not block each other', async () => {
    const { all, expected } = await jobs();
    const model = modelOf(rows);
    const [dropped, ...loops] = all.map((job) => generate(model, job));
    await dropped.next();
    const texts = ['', ''];
    for (let step = 0; step < 2 * 13; step++) {
      texts[step % 2] += (await loops[step % 2].next()).value?.text ?? '';
    }
    assert.deepEqual(texts, expected.slice(1));
  });

  test('a loop that is waiting for the model can be aborted', async () => {
    const { all } = await jobs();
    const model = modelOf(rows, { read: () => new Promise(() => {}) });
    generate(model, all[0]).next();
    const controller = new AbortController();
    setTimeout(() => controller.abort());
    const { finish } = await collect(generate(model, { ...all[1], signal: controller.signal }));
    assert.equal(finish, 'abort');
  });

  test('a new loop can take the sampler of one that has just been aborted', async () => {
    const { start, run } = await saying(LETTERS);
    const controller = new AbortController();
    const old = start({ signal: controller.signal });
    await old.next();
    const rest = collect(old);
    controller.abort();
    assert.equal((await run()).text, LETTERS.join(''));
    assert.equal((await rest).finish, 'abort');
  });

  test('a loop whose sampler was taken says so', async () => {
    const { start, run } = await saying(LETTERS);
    const old = start();
    await old.next();
    await run();
    await assert.rejects(old.next(), { code: 'BAD_STATE', message: /fork/ });
  });

  test('a model that tells its tokens keeps the prefix; one that does not starts over', async () => {
    for (const tells of [true, false]) {
      const model = modelOf(rows);
      if (tells) model.tokens = model.held;
      const options = { sampler: await samplerOf({ chain: GREEDY }), maxTokens: 5 };
      const first = await collect(generate(model, { ...options, prompt: [1, 2, 3] }));
      const prompt = [1, 2, 3, ...first.tokens.slice(0, 2), 0, 7];
      const { text, stats } = await collect(generate(model, { ...options, prompt }));
      assert.equal(text, plainReply(rows, { ...options, prompt }).text);
      assert.equal(stats.reused, tells ? 5 : 0);
    }
  });
});

test('bad arguments are refused at once, by name', async () => {
  const sampler = await samplerOf();
  const model = modelOf(rows);
  for (const [change, message, members] of [
    [{ sampler: undefined }, /no vocabulary/],
    [{ sampler: samplerOf() }, /sampler must be .* not a Promise/],
    [{ sampler: await createSampler() }, /needs the vocabulary option/],
    [{ max_new_token: 5 }, /did you mean max_new_tokens/],
    [{ prompt: [] }, /at least one token/],
    [{ prompt: 'Hello' }, /model has no encode/],
    [{ prompt: [1, 13] }, /prompt\[1\]/],
    [{ prompt: [1, 2] }, /prompt has 2 tokens, and 2 fit/, { contextLength: 2 }],
    [{ maxTokens: -2 }, /maxTokens/],
    [{ stop: ['a', ''] }, /stop\[1\]/],
    [{ stop: '\ud83e' }, /whole characters/],
    [{ stop: /a/ }, /stop must be/],
    [{ signal: new AbortController() }, /signal must be an AbortSignal/],
    [{ speculate: 'yes' }, /speculate must be/],
    [{ speculate: [99] }, /speculate\[0\]/],
    [{ speculate: modelOf(rows, { rewind: undefined }) }, /needs a rewind/],
    [{ allowed: [1] }, /allowed must be/],
    [{ logprobs: -1 }, /logprobs must be/],
    [{ resume: 'ab' }, /resume must be/],
    [{ onStep: 1 }, /onStep must be/],
    [{ dropLeadingSpace: 1 }, /dropLeadingSpace must be/],
    [{}, /model must be an object with a read method/, { read: undefined }],
    [{ n: 2 }, /need a model with rewind/, { rewind: undefined }],
    [{}, /model.endTokens must be/, { endTokens: 2 }],
  ]) {
    const call = () => generate({ ...model, ...members }, { sampler, prompt: [1], ...change });
    assert.throws(call, { name: 'SieveError', message });
  }
});

test('a bad answer from the model, the guesser or the grammar is named', async () => {
  for (const [members, change, message] of [
    [{ read: async () => new Float32Array(13) }, {}, /an array of rows, not a Float32Array/],
    [{ read: async () => {} }, {}, /an array of rows, not undefined/],
    [{}, { speculate: () => 'ab' }, /the guesses must be an array/],
    [{}, { speculate: () => [-1] }, /the guesses\[0\]/],
    [{}, { allowed: () => [1] }, /allowed's result must be/],
  ]) {
    const options = { sampler: await samplerOf(), prompt: [1], ...change };
    await assert.rejects(collect(generate(modelOf(rows, members), options)), { message });
  }
});
