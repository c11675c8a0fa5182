import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import fc from 'fast-check';
import { createSampler } from 'logit-sieve';
import { createVocabulary } from 'logit-sieve/text';

const WORDS = [
  'a',
  'b',
  ' ',
  '<',
  't>',
  '</t>',
  'ab',
  '\n',
  Uint8Array.of(0xc3),
  Uint8Array.of(0xa9),
];
const CHAIN = [
  { type: 'thinkingBudget', tokens: 12, start: '<t>', end: '</t>', closing: ' b' },
  { type: 'banPhrases', phrases: ['ab a', 'É'] },
  { type: 'dry', multiplier: 0.5, breakers: ['\n'] },
  { type: 'xtc', probability: 0.3 },
  { type: 'mirostat', tau: 3 },
];
const ROW = WORDS.map((_, id) => (id === 5 ? -3 : id % 3));
const create = (options) =>
  createSampler({ vocabulary: createVocabulary(WORDS), chain: CHAIN, maxHistory: 16, ...options });
const draws = (sampler, length = 30) => Array.from({ length }, () => sampler.sample(ROW));

async function midReply() {
  const parent = await create({ seed: 1 });
  parent.accept([0, 3, 4], { prompt: true });
  const sampler = parent.tries(2 ** 16, { spacing: 'even' })[7];
  draws(sampler, 3);
  sampler.filter(ROW);
  return sampler;
}

/** The format's checksum, from its description in docs/saving.md. */
function sealed(bytes) {
  const size = bytes.length - 8;
  const padded = new Uint8Array(8 * Math.floor(size / 8) + 8);
  padded.set(bytes.subarray(0, size));
  let hash = 0n;
  for (const word of [BigInt(size), ...new BigUint64Array(padded.buffer)]) {
    hash = BigInt.asUintN(64, (hash ^ word) * 0x9e3779b97f4a7c15n);
    hash ^= hash >> 32n;
  }
  new DataView(bytes.buffer).setBigUint64(size, hash, true);
  return bytes;
}

test('a restored sampler goes on exactly, from any point of a reply', async () => {
  const sampler = await midReply();
  const other = await create({ seed: 2 });
  for (let step = 0; step < 40; step++) {
    other.restore(Buffer.concat([Buffer.of(0), sampler.save()]).subarray(1));
    const twin = sampler.clone();
    assert.deepEqual(draws(other.fork()), draws(twin.fork()));
    assert.deepEqual(draws(other), draws(twin));
    sampler.sample(ROW);
  }
});

test('bytes that version 1 wrote still open, and are still what is written', async () => {
  const { bytes, next } = JSON.parse(
    readFileSync(new URL('../compat/saved-1.json', import.meta.url)),
  );
  const sampler = await create();
  sampler.restore(Buffer.from(bytes, 'base64'));
  assert.deepEqual(draws(sampler), next);
  assert.equal(Buffer.from((await midReply()).save()).toString('base64'), bytes);
});

test("the bytes hold nothing of other forks' histories", async () => {
  const [alone, shared] = [await create({ seed: 1 }), await create({ seed: 1 })];
  draws(shared.clone(), 50);
  assert.deepEqual(shared.save(), alone.save());
});

test('any truncation, extension or flipped bit is refused, and changes nothing', async () => {
  const bytes = (await midReply()).save();
  assert.deepEqual(sealed(bytes.slice()), bytes);
  const sampler = await create({ seed: 2 });
  draws(sampler);
  sampler.filter(ROW);
  const before = sampler.save();
  const damaged = [
    ...Array.from(bytes, (_, length) => bytes.slice(0, length)),
    ...Array.from({ length: 8 * bytes.length }, (_, bit) =>
      bytes.with(bit >> 3, bytes[bit >> 3] ^ (1 << (bit & 7))),
    ),
    Uint8Array.of(...bytes, 0),
    new Uint8Array(2 ** 25 + 1),
  ];
  for (const each of damaged) {
    assert.throws(() => sampler.restore(each), {
      code: 'BAD_SAVE',
      message: /cut short or damaged/,
    });
  }
  for (const each of [undefined, [...bytes], bytes.buffer, 'SIEV']) {
    assert.throws(() => sampler.restore(each), { code: 'BAD_SAVE', message: /Uint8Array/ });
  }
  assert.throws(() => sampler.restore(sealed(bytes.with(4, 2))), { message: /newer version/ });
  assert.deepEqual(sampler.save(), before);
});

test('another chain, another vocabulary or too short a history is refused by name', async () => {
  const bytes = (await midReply()).save();
  const changed = (index, change) => ({ chain: CHAIN.with(index, { ...CHAIN[index], ...change }) });
  for (const options of [
    { chain: [] },
    { chain: CHAIN.slice(1) },
    { chain: [CHAIN[1], CHAIN[0], ...CHAIN.slice(2)] },
    changed(0, { closing: '' }),
    changed(1, { phrases: ['ab a', 'E'] }),
    changed(1, { ignoreCase: false }),
    changed(3, { exempt: [1] }),
    changed(4, { tau: 3.1 }),
    { vocabulary: createVocabulary(WORDS.with(6, 'ba')) },
  ]) {
    const sampler = await create(options);
    assert.throws(() => sampler.restore(bytes), { code: 'BAD_SAVE', message: /another chain/ });
  }
  const forgetful = await create({ maxHistory: 5 });
  assert.throws(() => forgetful.restore(bytes), { code: 'BAD_SAVE', message: /maxHistory \(5\)/ });
  (await create(changed(4, { eta: 0.1 }))).restore(bytes);
});

test('bytes with a good checksum and any contents are refused, or leave a sampler that works', async () => {
  const bytes = (await midReply()).save();
  const sampler = await create({ seed: 2 });
  const edits = fc.array(fc.tuple(fc.noBias(fc.nat(bytes.length - 9)), fc.nat(255)), {
    minLength: 1,
    maxLength: 3,
  });
  const outcomes = new Set();
  const property = fc.property(edits, (changes) => {
    const forged = bytes.slice();
    for (const [place, value] of changes) forged[place] = value;
    const before = sampler.save();
    try {
      sampler.restore(sealed(forged));
    } catch (error) {
      outcomes.add(error.code);
      return assert.deepEqual(sampler.save(), before);
    }
    outcomes.add('restored');
    sampler.commit(0);
    assert.ok(draws(sampler, 8).every((token) => token >= 0 && token < ROW.length));
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
  assert.deepEqual(outcomes, new Set(['BAD_SAVE', 'restored']));
});
