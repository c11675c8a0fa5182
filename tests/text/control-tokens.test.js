// Where bans, thinking and the vocabulary's control tokens meet.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { createSampler } from 'logit-sieve';
import { createVocabulary } from 'logit-sieve/text';
import { phraseProgress, withoutBans } from '../../web/core/internal.js';

const TAGS = ['<think>', '</think>', '<tool_call>', '</tool_call>'];
const SPECIAL = ['<|start|>', '<|end|>'];
const LETTERS = [...'abcdefghijklmnopqrstuvwxyzADW .?`"“’\'\n—猫犬'];
const WORDS = [...LETTERS, ' think', ' cat', 'egory', ...TAGS, ...SPECIAL];

function vocabularyOf(words) {
  const added_tokens = words
    .map((content, id) => ({ id, content, special: content.startsWith('<|') }))
    .slice(LETTERS.length + 3);
  const source = { model: { vocab: words }, decoder: { type: 'Metaspace' }, added_tokens };
  return createVocabulary(source, { endTokens: [words.indexOf('<|end|>')] });
}

/** A sampler that has read a prompt, and ways to talk to it in text. */
async function start(chain, prompt = '', words = WORDS) {
  const sampler = await createSampler({ vocabulary: vocabularyOf(words), chain, seed: 1 });
  const byLength = words.toSorted((a, b) => b.length - a.length);
  function encode(text) {
    const word = text && byLength.find((one) => text.startsWith(one));
    return text ? [words.indexOf(word), ...encode(text.slice(word.length))] : [];
  }
  const wanting = (id) => words.map((word, other) => (other === id ? 0 : word === 'x' ? -50 : -99));
  sampler.accept(encode(prompt), { prompt: true });
  return {
    sampler,
    encode,
    wanting,
    /** What comes of a model that wants to write this, and writes "x" where it may not. */
    write: (text) =>
      encode(text)
        .map((id) => words[sampler.sample(wanting(id))])
        .join(''),
  };
}

const replyOf = async (chain, prompt, wish, words) =>
  (await start(chain, prompt, words)).write(wish);
const sampleUnbanned = (sampler, row) => withoutBans(sampler, () => sampler.sample(row));
const ban = (phrases, rules) => ({ type: 'banPhrases', phrases, ...rules });
const budget = (tokens, rest) => ({ type: 'thinkingBudget', tokens, ...rest });

describe('a ban', () => {
  const START = { wordStart: true };
  const WHOLE = { wholeWord: true };
  for (const [phrases, rules, wish, reply] of [
    [['aria', 'avid'], START, 'variable David aria', 'variable David arix'],
    [['delve'], START, 'delves', 'delvxs'],
    [['犬', 'dog'], START, '猫犬 猫dog a犬', '猫x 猫dox ax'],
    [['—', ' b'], START, 'a—a b', 'axa x'],
    [["can't", '“no'], {}, 'can’t "no', 'can’x "nx'],
    [['at'], WHOLE, 'a category cat at', 'a category cat ax'],
    [['cat'], WHOLE, 'a cat', 'ax'],
    [
      ['think', 'call', 'end', '<'],
      {},
      '<think> think</think><tool_call><|end|>',
      '<think>x</think><tool_call><|end|>',
    ],
    [['<TOOL_CALL>'], {}, '<tool_call></tool_call>', 'x</tool_call>'],
    [['ok', 'ab'], START, 'a</think>b<think>ok', 'a</think>b<think>ox'],
  ]) {
    test(`of ${phrases} with ${JSON.stringify(rules)} gives ${reply}`, async () => {
      assert.equal(await replyOf([ban(phrases, rules)], '', wish), reply);
    });
  }

  test('that a loop takes back counts a whole word once something ends it', async () => {
    for (const [next, completed] of [
      ['egory', 0],
      ['.', 4],
      ['—', 4],
      [' think', 9],
      ['<|end|>', 10],
    ]) {
      const { sampler, encode, wanting } = await start([ban(['cat'], WHOLE)]);
      sampleUnbanned(sampler, wanting(encode(' cat')[0]));
      assert.deepEqual(phraseProgress(sampler), { completed: 0, pending: 3 });
      sampleUnbanned(sampler, wanting(encode(next)[0]));
      assert.deepEqual(phraseProgress(sampler), { completed, pending: 0 });
    }
  });

  test('of a whole control token masks it for such a loop too', async () => {
    const { sampler, wanting } = await start([ban(['<tool_call>', 'a'])]);
    const { ids } = withoutBans(sampler, () => sampler.filter(wanting(0)));
    assert.deepEqual(
      WORDS.filter((_, id) => !ids.includes(id)),
      ['<tool_call>'],
    );
  });
});

describe('a thinking budget', () => {
  for (const [prompt, wish, reply] of [
    ['<|start|>What does the <think> tag mean?<|end|><|start|>\n', 'abcd', 'abcd'],
    ['<|start|>\n<think>\na<|end|><|start|>', 'abcd', 'abcd'],
    ['<|start|>a <think><|end|><|start|>', 'abcd', 'abcd'],
    ['What does the <think> tag mean?\n', 'abcd', 'abcd'],
    ['<|start|>a\n<think>\n', 'abcd', 'ab</think>d'],
    ['Answer <think>\n', 'abcd', 'ab</think>d'],
    ['Answer ', '<think>abcd', '<think>ab</think>d'],
    ['', 'a\n <think>abcd', 'a\n <think>ab</think>d'],
    ['', 'a <think>abcd', 'a <think>abcd'],
    ['', '`<think>`abc“<think>abc', '`<think>`abc“<think>abc'],
    ['<think>', '<think>abc', '<think>a</think>c'],
    ['<think>', 'a<tool_call>abcd', 'a<tool_call>abcd'],
  ]) {
    test(`after ${JSON.stringify(prompt)} gives ${JSON.stringify(reply)}`, async () => {
      assert.equal(await replyOf([budget(2)], prompt, wish), reply);
      const late = await start([], prompt);
      late.sampler.setChain([budget(2)]);
      assert.equal(late.write(wish), reply);
    });
  }

  test('is closed by an end tag after a space', async () => {
    assert.equal(await replyOf([budget(4)], '<think>', 'a </think>abc'), 'a </think>abc');
  });

  test("takes the vocabulary's tags, or those that it is given, and else is refused", async () => {
    const mistral = WORDS.map((word) => word.replace(/<(\/?)think>/, '[$1THINK]'));
    assert.equal(await replyOf([budget(1)], '', '[THINK]abc', mistral), '[THINK]a[/THINK]c');
    const channels = budget(1, { start: '<|start|>a<tool_call>', end: '<|end|>' });
    assert.equal(await replyOf([channels], '<|start|>a<tool_call>', 'abc'), 'a<|end|>c');
    const none = WORDS.filter((word) => !word.includes('think>'));
    await assert.rejects(start([budget(1)], '', none), {
      code: 'INVALID_OPTION',
      message: /no tags.*give start and end/,
    });
  });

  test('writes its closing through every kind of ban, before it or after', async () => {
    const closing = budget(1, { closing: ' done done' });
    for (const other of [
      ban(['done', '</think>']),
      { type: 'noRepeatNgram', n: 2 },
      { type: 'logitBias', ban: [WORDS.indexOf('o')] },
    ]) {
      for (const chain of [
        [other, closing],
        [closing, other],
      ]) {
        const cut = [...chain, { type: 'minP', p: 0.1 }];
        assert.equal(await replyOf(cut, '<think>', 'a'.repeat(12) + 'b'), 'a done done</think>b');
      }
    }
    const { sampler, wanting } = await start([ban(['done']), closing], '<think>');
    for (let step = 0; step < 12; step++) {
      sampleUnbanned(sampler, wanting(0));
      assert.equal(phraseProgress(sampler).completed, 0);
    }
  });
});

test("minTokens takes the vocabulary's end tokens, and is refused where none are known", async () => {
  const chain = [{ type: 'minTokens', count: 2 }];
  assert.equal(await replyOf(chain, '', '<|end|>'.repeat(3)), 'xx<|end|>');
  for (const vocabulary of [undefined, createVocabulary(['a'])]) {
    await assert.rejects(createSampler({ chain, vocabulary }), { message: /give endTokens/ });
  }
});

test('allowedWins passes over just the stages that would leave nothing', async () => {
  const [a, b] = [0, 1];
  const chain = [ban(['a', 'b']), { type: 'logitBias', ban: [a] }, { type: 'minTokens', count: 9 }];
  const { sampler, wanting } = await start(chain);
  const kept = (ids, allowedWins) => {
    const allowed = new Uint32Array(2);
    for (const id of ids) allowed[id >> 5] |= 1 << id;
    return [...sampler.filter(wanting(a), { allowed, allowedWins }).ids];
  };
  assert.throws(() => kept([a, b], false), { code: 'NO_CANDIDATES' });
  assert.deepEqual(kept([a, b, 2], true), [2]);
  assert.deepEqual(kept([a, b], true), [b]);
  assert.deepEqual(kept([WORDS.length - 1], true), [WORDS.length - 1]);
  assert.throws(() => kept([], true), { code: 'NO_CANDIDATES' });
});
