import assert from 'node:assert/strict';
import { test } from 'node:test';
import { similarityIn } from '../../tools/geometry/similarity.js';
import { ANSWER_PROOF } from '../../web/demo/data/answer-proof.js';
import { flatten, tableFor } from '../../web/demo/data/geometry.js';
import { showBytes, showText } from '../../web/demo/data/token-text.js';
import { recordedRows, recordedVocabulary } from '../../recorded/index.js';

test('after whitening, the stand-in table has the recorded dot products', () => {
  const rows = recordedRows().filter(({ name }) => ['sum-close', 'story-size'].includes(name));
  for (const { geometry, logits } of [...rows, ANSWER_PROOF]) {
    const { ids, dots } = geometry;
    const similarity = similarityIn(tableFor(geometry, logits.length));
    ids.forEach((a, i) =>
      ids.forEach((b, j) => assert.ok(Math.abs(similarity(a, b) - dots[i][j]) < 1e-6)),
    );
    if (logits.length > ids.length) assert.ok(Math.abs(similarity(ids[0], 40_000)) < 1e-6);
  }
});

test('a map of tokens that lie in a plane keeps their distances', () => {
  const { points, shown } = flatten(ANSWER_PROOF.geometry);
  assert.ok(Math.abs(shown - 1) < 1e-9);
  ANSWER_PROOF.geometry.dots.forEach((row, i) =>
    row.forEach((dot, j) => {
      const distance = Math.hypot(points[i][0] - points[j][0], points[i][1] - points[j][1]);
      assert.ok(Math.abs(distance - Math.sqrt(2 - 2 * dot)) < 1e-6);
    }),
  );
});

test('spaces, control characters and partial characters can be seen', () => {
  assert.equal(showText(' a\n\t\r\u00a0\u202e'), '␣a↵⇥‹U+000D›‹U+00A0›‹U+202E›');
  assert.equal(showText(''), '‹empty›');
  assert.equal(showBytes(Buffer.from(' 猫😀')), '␣猫😀');
  assert.equal(showBytes(Uint8Array.of(0x81, 0x61, 0xe3, 0x81)), '‹81›a‹E3›‹81›');
  assert.equal(showBytes(Uint8Array.of(0xe3, 0x61, 0x62, 0xff)), '‹E3›ab‹FF›');
  assert.equal(showBytes(Uint8Array.of(0xef, 0xbb, 0xbf)), '‹U+FEFF›');
});

test("no two of the model's tokens look alike", () => {
  const vocabulary = recordedVocabulary();
  assert.equal(new Set(vocabulary.map(showBytes)).size, vocabulary.length);
});
