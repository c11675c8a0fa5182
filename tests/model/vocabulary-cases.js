// createVocabulary against what real tokenizers decode. The two versions of Transformers.js cannot
// share a process, so each has a test file.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { createVocabulary } from 'logit-sieve/text';
import { DEFAULT_MODEL, ensureTokenizer } from '../../tools/model/ensure.js';

const TEXTS = [
  "It's a tapestry, isn't it? Naïve façades cost 12.50 € !",
  '吾輩は猫である。名前はまだ無い。鬱蒼とした𠮷野家',
  'ok 😀 👩‍👩‍👧‍👦 🇯🇵 🫠',
  'def f(x):\n\tif x <= 0:  # $& ##\r\n        return {"a": [1, 2]}\n\n',
];

async function filesOf(model) {
  const folder = await ensureTokenizer(model);
  const read = (file) => JSON.parse(readFileSync(join(folder, file), 'utf8'));
  return [read('tokenizer.json'), read('tokenizer_config.json')];
}

/** T5's English pieces in the layout of Llama 2, which spells whatever they lack in bytes. */
async function withByteFallback() {
  const [json, config] = await filesOf('google-t5/t5-small');
  const hex = (byte) => byte.toString(16).toUpperCase().padStart(2, '0');
  const bytes = Array.from({ length: 256 }, (_, byte) => `<0x${hex(byte)}>`);
  const pieces = [...json.model.vocab.map(([piece]) => piece), ...bytes];
  const vocab = Object.fromEntries(pieces.map((piece, id) => [piece, id]));
  const merges = pieces
    .map((piece) => [piece.slice(0, -1), piece.slice(-1)])
    .filter((pair) => pair.every((part) => Object.hasOwn(vocab, part)));
  const replace = (String, content) => ({ type: 'Replace', pattern: { String }, content });
  const strip = { type: 'Strip', content: ' ', start: 1, stop: 0 };
  const layout = {
    normalizer: {
      type: 'Sequence',
      normalizers: [{ type: 'Prepend', prepend: '▁' }, replace(' ', '▁')],
    },
    pre_tokenizer: null,
    model: { type: 'BPE', unk_token: '<unk>', byte_fallback: true, vocab, merges },
    decoder: {
      type: 'Sequence',
      decoders: [replace('▁', ' '), { type: 'ByteFallback' }, { type: 'Fuse' }, strip],
    },
  };
  return [{ ...json, ...layout }, config];
}

const KINDS = [
  { kind: 'byte-level BPE', load: () => filesOf(DEFAULT_MODEL), lossless: true },
  { kind: 'SentencePiece with byte fallback', load: withByteFallback, lossless: true },
  { kind: 'Unigram', load: () => filesOf('FacebookAI/xlm-roberta-base') },
  { kind: 'WordPiece', load: () => filesOf('google-bert/bert-base-multilingual-cased') },
];

const joined = ({ bytes }, ids) => Buffer.concat(ids.map(bytes)).toString();

export function vocabularyCases({ PreTrainedTokenizer }) {
  for (const { kind, load, lossless } of KINDS) {
    test(`${kind}: the bytes join to what the tokenizer decodes`, async () => {
      const [json, config] = await load();
      const tokenizer = new PreTrainedTokenizer(json, config);
      const vocabulary = createVocabulary(tokenizer);
      const { size, data, offsets } = vocabulary;

      const encode = (text) => tokenizer.encode(text, { add_special_tokens: false });
      const decode = (ids) => tokenizer.decode(ids, { clean_up_tokenization_spaces: false });
      // A reply follows a prompt, so the decoder's rule for the start of a text does not reach it.
      const replyOf = (ids) => decode([...encode('Say'), ...ids]).slice('Say'.length);

      for (const text of TEXTS) {
        const ids = encode(text);
        assert.equal(joined(vocabulary, ids), replyOf(ids));
        if (lossless) assert.equal(joined(vocabulary, ids).trimStart(), text);
      }
      for (let first = 0; first < size; first += 1000) {
        const ids = Array.from({ length: Math.min(1000, size - first) }, (_, i) => first + i);
        assert.equal(joined(vocabulary, ids), replyOf(ids), `ids from ${first}`);
      }
      assert.equal(joined(vocabulary, encode('Say the').slice(encode('Say').length)), ' the');

      assert.deepEqual(vocabulary.endTokens, config.eos_token ? encode(config.eos_token) : []);
      for (const id of tokenizer.all_special_ids) assert.ok(vocabulary.isSpecial(id), `id ${id}`);
      assert.ok(!encode(TEXTS[0]).some(vocabulary.isControl));

      const parsed = createVocabulary(json);
      assert.deepEqual([parsed.data, parsed.offsets], [data, offsets], 'from tokenizer.json');
      const overhead = data.buffer.byteLength + offsets.buffer.byteLength - offsets[size];
      assert.ok(overhead <= 4 * (size + 1), `${overhead} bytes above the text`);
    });
  }
}
