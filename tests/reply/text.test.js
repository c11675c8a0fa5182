import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import fc from 'fast-check';
import { ReplyText } from '../../web/reply/text.js';
import { createVocabulary } from '../../web/text/index.js';

const CONTROL = ['<|end|>', '<|pad|>', '<think>', '</think>', '<tool_call>', '</tool_call>'];

/** Reads `pieces`, each of which is a token, and takes text as soon as it is final. */
function read(pieces, { prompt = [], control = CONTROL, ...options } = {}) {
  const tokens = [...new Set([...control, ...prompt, ...pieces])];
  const vocabulary = createVocabulary(tokens, { endTokens: [0], controlTokens: [1] });
  const idOf = (piece) => tokens.indexOf(piece);
  const reply = new ReplyText({ vocabulary, prompt: prompt.map(idOf), ...options });
  const taken = [];
  let count = 0;
  for (const piece of pieces) {
    reply.push(idOf(piece));
    count++;
    if (reply.endsInStop()) break;
    taken.push(reply.take(reply.finalTokens(count)));
  }
  taken.push(reply.takeRest());
  const join = (key) => taken.map((piece) => piece[key]).join('');
  return { text: join('text'), answer: join('answer'), reasoning: join('reasoning'), count, reply };
}

describe('stop strings', () => {
  /** The text before the first stop string to be completed. */
  function expected(text, stops) {
    for (let end = 1; end <= text.length; end++) {
      const lengths = stops.filter((one) => text.endsWith(one, end)).map((one) => one.length);
      if (lengths.length > 0) return text.slice(0, end - Math.max(...lengths));
    }
    return text;
  }

  test('give the same text however it is split into tokens', () => {
    const stop = ['\nUser:', 'User'];
    for (const pieces of [['Hi\nUser:'], ['Hi', '\n', 'User', ':'], ['Hi\nUs', 'er: x']]) {
      assert.equal(read(pieces, { stop }).text, 'Hi\n');
    }
    const word = fc.string({ unit: fc.constantFrom(...'abé語'), minLength: 1, maxLength: 4 });
    fc.assert(
      fc.property(fc.array(word), fc.array(word, { maxLength: 3 }), (words, stops) => {
        const text = words.join('');
        const bytes = Array.from(new TextEncoder().encode(text), (byte) => Uint8Array.of(byte));
        assert.equal(read(words, { stop: stops }).text, expected(text, stops));
        assert.equal(read(bytes, { stop: stops }).text, expected(text, stops));
      }),
      { numRuns: 500 },
    );
  });

  test('begin only after minTokens', () => {
    const { text, count } = read(['\n', 'a', '\n', 'b', '\n', 'c'], { stop: ['\n'], minTokens: 3 });
    assert.deepEqual([text, count], ['\na\nb', 5]);
  });

  test('apply to the answer, and not to the thinking or the blank line after it', () => {
    const pieces = ['<think>', 'a\n', 'b', '</think>', '\n\n', 'Yes', '\n', 'more'];
    const { text, answer, reasoning } = read(pieces, { stop: ['\n'] });
    assert.deepEqual([text, answer, reasoning], ['<think>a\nb</think>\n\nYes', 'Yes', 'a\nb']);
    assert.equal(read(pieces, { stop: ['</think>'] }).text, '<think>a\nb');
  });

  test("do not cut a grammar's text", () => {
    assert.equal(read(['{', '\n', '}'], { stop: ['\n'], grammar: {} }).text, '{\n}');
  });
});

test('special tokens are in no text, but can be stop strings', () => {
  assert.equal(read(['a', '<|pad|>', 'b', '<|end|>']).text, 'ab');
  assert.equal(read(['a', '<|pad|>', 'b'], { stop: ['<|pad|>'] }).text, 'a');
});

describe('thinking', () => {
  const parts = (...args) => {
    const { reasoning, answer } = read(...args);
    return [reasoning, answer];
  };

  test("is opened only in the reply's own turn", () => {
    const reply = ['a', '</think>', 'b'];
    assert.deepEqual(parts(reply, { prompt: ['<|end|>', 'bot\n', '<think>', '\n'] }), ['a', 'b']);
    assert.deepEqual(parts(reply, { prompt: ['Answer: ', '<think>'] }), ['a', 'b']);
    assert.deepEqual(parts(['a'], { prompt: ['<think>', '?', '<|end|>', 'bot\n'] }), ['', 'a']);
    assert.deepEqual(parts(['a'], { prompt: ['What is `', '<think>', '`?'] }), ['', 'a']);
    assert.deepEqual(parts(['The ', '<think>', ' tag']), ['', 'The <think> tag']);
  });

  test('ends at a tool call', () => {
    assert.deepEqual(parts(['<think>', 'a', '<tool_call>', '{}']), ['a', '<tool_call>{}']);
  });

  test('may have tags of several tokens', () => {
    const options = { control: CONTROL.slice(0, 2), thinkingTags: { start: '[[', end: ']]' } };
    assert.deepEqual(parts(['[', '[a', ']', 'b]', '] c'], options), ['a]b', 'c']);
  });

  test('goes back with a withdrawal', () => {
    const tokens = [...CONTROL, 'a'];
    const reply = new ReplyText({ vocabulary: createVocabulary(tokens), stop: ['a'] });
    for (const token of [2, 6, 3, 6]) reply.push(token);
    assert.deepEqual([reply.isThinking, reply.endsInStop()], [false, true]);
    assert.equal(reply.withdraw(2), '</think>a');
    reply.push(6);
    assert.deepEqual([reply.isThinking, reply.endsInStop()], [true, false]);
    assert.equal(reply.takeRest().reasoning, 'aa');
  });
});

test("the prompt's healed end and a leading space are no part of the text", () => {
  assert.equal(read([' wor', 'ld x'], { skipBytes: 5, stop: ['o'] }).text, 'd x');
  assert.equal(read([' a', ' b'], { dropLeadingSpace: true, stop: [' '] }).text, 'a');
});
