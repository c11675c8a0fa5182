import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';
import { createVocabulary } from 'logit-sieve/text';

const textsOf = ({ size, bytes }) =>
  Array.from({ length: size }, (_, id) => Buffer.from(bytes(id)).toString());

const json = (decoder, vocab = { a: 0 }, added_tokens = []) => ({
  model: { vocab },
  decoder,
  added_tokens,
});
const sequence = (...decoders) => ({ type: 'Sequence', decoders });
const BYTE_LEVEL = { type: 'ByteLevel' };

test('a list gives each id its text or bytes, and is copied', () => {
  const half = Uint8Array.of(0xe7, 0x8c);
  const list = [' é', half, null, runInNewContext('Uint8Array.of(0xab)'), Buffer.from('b'), '😀'];
  const { size, data, offsets, bytes } = createVocabulary(list);
  half.fill(0);
  assert.equal(size, 6);
  assert.equal(Buffer.from(data).toString('hex'), '20c3a9e78cab62f09f9880');
  assert.deepEqual([...offsets], [0, 3, 5, 5, 6, 7, 11]);
  assert.deepEqual([...bytes(1n)], [0xe7, 0x8c]);
});

test('ids with no token have no bytes, in a gap or past the end', () => {
  const vocabulary = createVocabulary(json(BYTE_LEVEL, { a: 0, b: 2 }, [{ id: 5, content: 'c' }]));
  assert.deepEqual(textsOf(vocabulary), ['a', '', 'b', '', '', 'c']);
  assert.equal(vocabulary.bytes(6).length, 0);
  for (const id of [-1, 0.5, '1', undefined]) {
    assert.throws(() => vocabulary.bytes(id), { code: 'BAD_TOKEN' });
  }
});

test("byte-level BPE: an added token is plain text, though its letters are the alphabet's", () => {
  const added = [{ id: 2, content: '<é>' }];
  const source = json(BYTE_LEVEL, { 'ĠÃ©Ċ': 0, '<｜end｜>': 1 }, added);
  assert.deepEqual(textsOf(createVocabulary(source)), [' é\n', '<｜end｜>', '<é>']);
});

test('<0x0A> is a byte only if the decoder has byte fallback', () => {
  const pieces = [
    ['▁a▁b', -1],
    ['<0x0A>', -2],
  ];
  const metaspace = { type: 'Metaspace', replacement: '▁' };
  const fallback = sequence(metaspace, { type: 'ByteFallback' }, { type: 'Fuse' });
  assert.deepEqual(textsOf(createVocabulary(json(metaspace, pieces))), [' a b', '<0x0A>']);
  assert.deepEqual(textsOf(createVocabulary(json(fallback, pieces))), [' a b', '\n']);
});

test('WordPiece follows its prefix and its cleanup', () => {
  const texts = (cleanup) =>
    textsOf(
      createVocabulary(
        json({ type: 'WordPiece', prefix: '@@', cleanup }, { a: 0, '@@b': 1, '.': 2 }),
      ),
    );
  assert.deepEqual(texts(true), [' a', 'b', '.']);
  assert.deepEqual(texts(false), [' a', 'b', ' .']);
});

test('the source is not changed', () => {
  const source = json(BYTE_LEVEL, ['a'], [{ id: 1, content: 'b' }]);
  const before = structuredClone(source);
  createVocabulary(source);
  assert.deepEqual(source, before);
});

test('any other decoder is refused by name', () => {
  const fuse = { type: 'Fuse' };
  for (const [source, message] of [
    [json({ type: 'CTC' }), /"CTC"/],
    [json(sequence(BYTE_LEVEL, { type: 'BPEDecoder' })), /"BPEDecoder"/],
    [json({ type: 'Strip', content: ' ', start: 1, stop: 0 }), /"Strip"/],
    [json(sequence(fuse, { type: 'Strip', content: ' ', start: 0, stop: 1 })), /"Strip" after/],
    [json(sequence(fuse, { type: 'ByteFallback' })), /"ByteFallback" after "Fuse"/],
    [json({ type: 'Replace', pattern: { Regex: ' +' }, content: ' ' }), /"Replace" with a regex/],
    [json(null), /no decoder/],
    [{ model: { vocab: { a: 0 }, end_of_word_suffix: '</w>' }, decoder: BYTE_LEVEL }, /"<\/w>"/],
  ]) {
    assert.throws(() => createVocabulary(source), { code: 'UNSUPPORTED', message });
  }
});

test('a bad source gets an error that names the cause', () => {
  for (const [source, message] of [
    [undefined, /must be a Transformers.js tokenizer.* not undefined/],
    [Promise.resolve({}), /not a Promise/],
    ['{"model":{}}', /a parsed tokenizer.json/],
    [{ model: { vocab: null } }, /a parsed tokenizer.json/],
    [[], /size must be a whole number from 1/],
    [new Array(2 ** 21 + 1), /size must be a whole number from 1 to 2097152/],
    [['a', 7], /token 1 must be a string or a Uint8Array, not 7/],
    [json(BYTE_LEVEL, { a: 4e9 }), /id must be .* not 4000000000/],
    [json(BYTE_LEVEL, { a: 0 }, [{ id: -1, content: 'b' }]), /id must be .* not -1/],
    [json(BYTE_LEVEL, [[5, 0]]), /token 0 must be a string/],
  ]) {
    assert.throws(() => createVocabulary(source), { code: 'INVALID_OPTION', message });
  }
});

test('a tokenizer names its control tokens, and the options add to them', () => {
  const contents = [
    '<|im_end|>',
    '<think>',
    '</think>',
    '<tool_call>',
    '</tool_call>',
    '[TOOL]',
    '  ',
    '<table>',
    'word',
  ];
  const added = contents.map((content, i) => ({ id: i + 3, content, special: i === 0 }));
  const source = json(BYTE_LEVEL, { '<div>': 0, a: 1, b: 2 }, added);
  const vocabulary = createVocabulary(
    { ...source, eos_token_id: 3 },
    { endTokens: [2n], controlTokens: [1] },
  );
  const idsThat = (holds) => [...new Array(14).keys()].filter(holds);
  assert.deepEqual(vocabulary.endTokens, [2, 3]);
  assert.deepEqual(idsThat(vocabulary.isControl), [1, 2, 3, 4, 5, 6, 7, 8]);
  assert.deepEqual(idsThat(vocabulary.isSpecial), [1, 2, 3]);
  assert.deepEqual(vocabulary.thinkingTags, { start: 4, end: 5 });
  assert.deepEqual(vocabulary.toolCallTags, { start: 6, end: 7 });
  for (const options of [{ endTokens: [12] }, { controlTokens: 1 }, { ends: [] }]) {
    assert.throws(() => createVocabulary(source, options), { code: 'INVALID_OPTION' });
  }
});

test('withEndTokens gives one object for each set of end tokens', () => {
  const vocabulary = createVocabulary(['a', 'b', 'c'], { endTokens: [2] });
  const more = vocabulary.withEndTokens([0]);
  assert.equal(vocabulary.withEndTokens([2, 2]), vocabulary);
  assert.equal(vocabulary.withEndTokens([2, 0]), more);
  assert.deepEqual(
    [more.endTokens, more.isControl(0), vocabulary.isControl(0)],
    [[0, 2], true, false],
  );
  assert.equal(vocabulary.thinkingTags, null);
});
