// Properties of the demo's parsers, run briefly by `npm test` and at length before a release.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { STAGES, createSampler } from 'logit-sieve';
import { createVocabulary } from 'logit-sieve/text';
import { recordedVocabulary } from '../../recorded/index.js';
import { InputError } from '../../web/demo/input/input-error.js';
import {
  parseFile as positionsInFile,
  parseText as positionsIn,
} from '../../web/demo/input/logits.js';
import { findSettings } from '../../web/demo/input/settings.js';
import { rowName } from '../../web/demo/state/names.js';
import { decodeLink, encodeLink } from '../../web/demo/state/link.js';
import { DEFAULT_STATE, VIEW_NAMES } from '../../web/demo/state/state.js';

const parseText = (text) => positionsIn(text)[0];
const parseFile = (name, bytes) => positionsInFile(name, bytes)[0];

/** An .npy file of format 1.0, laid out as NumPy's documentation describes. */
export function npy(descr, shape, data) {
  const header = `{'descr': '${descr}', 'fortran_order': False, 'shape': ${shape}, }`;
  const start = Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header.padEnd(117)}\n`, 'latin1');
  return Buffer.concat([start, new Uint8Array(data.buffer)]);
}

const hasStep = (step) => [DEFAULT_STATE.step, 'sum-close'].includes(step);
const logit = fc.float({ min: -1e4, max: 1e4, noNaN: true }).map((x) => x + 0);
const row = fc.array(logit, { minLength: 1, maxLength: 40 });

const WRITERS = [
  JSON.stringify,
  (values) => JSON.stringify([values], null, 2),
  (values) => JSON.stringify({ logits: values }),
  (values) => `tensor([${values.join(',\n        ')}], device='cuda:0')`,
  (values) => `row = [${values.map((x) => `np.float32(${x})`).join(', ')}]`,
  (values) => `[ ${values.map((x) => x.toExponential()).join('  ')} ]`,
  ...[',', ', ', ' ', '\t', ';', '\n', '\r\n', '\n\n', ',\n'].map(
    (gap) => (values) => values.join(gap),
  ),
];
const written = fc.tuple(row, fc.constantFrom(...WRITERS));

const named = fc.uniqueArray(fc.tuple(fc.string({ unit: 'grapheme' }), logit), {
  minLength: 1,
  selector: ([token]) => token,
});
const csv = (delimiter) => (pairs) =>
  [['token', 'logit'], ...pairs]
    .map(([token, value]) => `"${token.replaceAll('"', '""')}"${delimiter}${value}`)
    .join('\n');
const NAMED_WRITERS = [
  JSON.stringify,
  ...[',', ';', '\t'].map(csv),
  (pairs) => `[${pairs.map(([token, x]) => `(${JSON.stringify(token)}, tensor(${x}))`)}]`,
  (pairs) =>
    JSON.stringify({ top_logprobs: pairs.map(([token, logprob]) => ({ token, logprob })) }),
];
const namedWritten = fc.tuple(named, fc.constantFrom(...NAMED_WRITERS));

const PIECES = [...'[],;. \n\r\t-+"{}:#()e01', '1.5', '-inf', 'NaN', '...', '"logits"', 'array('];
const scraps = fc.array(fc.constantFrom(...PIECES), { maxLength: 14 }).map((all) => all.join(''));

/** Up to three splices in a string. */
const damaged = (texts, insert) =>
  fc
    .tuple(texts, fc.array(fc.tuple(fc.nat(), fc.nat(4), insert), { maxLength: 3 }))
    .map(([text, edits]) =>
      edits.reduce((result, [place, cut, added]) => {
        const at = place % (result.length + 1);
        return result.slice(0, at) + added + result.slice(at + cut);
      }, text),
    );

function assertRowOrMessage(parse) {
  let logits;
  try {
    ({ logits } = parse().row);
  } catch (error) {
    return assert.ok(error instanceof InputError, error);
  }
  assert.ok(logits.every((x) => x < Infinity) && logits.some((x) => x > -1e30));
}

const state = fc
  .record({
    view: fc.constantFrom(...VIEW_NAMES),
    prompt: fc.string({ unit: 'grapheme' }),
    temperature: fc.double({ min: 0.1, max: 5, noNaN: true }),
    seed: fc.nat(1e9),
    chain: fc.array(fc.record({ type: fc.constant('topK'), k: fc.nat() }), { maxLength: 4 }),
  })
  .map((changes) => ({
    ...DEFAULT_STATE,
    ...changes,
    chain: changes.chain.map((stage) => ({ ...stage })),
  }));

const ownRow = row.map((values) => ({ logits: Float32Array.from(values) }));

const stageLike = fc.record(
  { type: fc.constantFrom(...Object.keys(STAGES)), p: fc.jsonValue(), lambda: fc.double() },
  { requiredKeys: ['type'] },
);
const fieldText = fc.oneof(
  fc.string(),
  fc.oneof(fc.jsonValue(), stageLike, fc.array(stageLike)).map((value) => JSON.stringify(value)),
);
const strangeLink = fc.oneof(
  damaged(
    fc.tuple(state, ownRow).map((both) => encodeLink(...both)),
    fc.oneof(scraps, fc.constantFrom('&', '=', '%')),
  ),
  fc
    .dictionary(fc.constantFrom(...Object.keys(DEFAULT_STATE), '__proto__'), fieldText)
    .map((fields) => `#v=2&${new URLSearchParams(fields)}`),
);

export function fuzzDemo(numRuns) {
  const holds = (name, ...property) =>
    test(name, () => fc.assert(fc.property(...property), { numRuns }));

  holds('a row reads back, however it is written', written, ([values, write]) => {
    assert.deepEqual([...parseText(write(values)).row.logits], values);
  });

  holds('named tokens read back, whatever their text', namedWritten, ([pairs, write]) => {
    const { logits, tokens } = parseText(write(pairs)).row;
    assert.deepEqual(
      tokens.map((token, i) => [token, logits[i]]),
      pairs,
    );
  });

  const brokenText = damaged(
    fc.oneof(written, namedWritten).map(([values, write]) => write(values)),
    scraps,
  );
  holds(
    'any text gives a usable row or a message',
    fc.oneof(scraps, brokenText, fc.string()),
    (text) => assertRowOrMessage(() => parseText(text)),
  );

  const flags = damaged(fc.constant('--temp 0.7 -l 5+1\nPARAMETER top_k 3'), scraps);
  holds('any text gives settings or a message', fc.oneof(flags, brokenText, scraps), (text) => {
    try {
      assert.equal(typeof findSettings(text).settings, 'object');
    } catch (error) {
      assert.ok(error instanceof InputError, error);
    }
  });

  const file = row.map((values) => npy('<f4', `(${values.length},)`, Float32Array.from(values)));
  const brokenFile = damaged(
    file.map((bytes) => bytes.toString('latin1')),
    fc.string({ unit: 'binary', maxLength: 4 }),
  ).map((text) => Buffer.from(text, 'latin1'));
  const name = fc.constantFrom('a.npy', 'a.f32', 'a.txt');
  holds(
    'any file gives a usable row or a message',
    name,
    fc.oneof(brokenFile, fc.uint8Array()),
    (name, bytes) => assertRowOrMessage(() => parseFile(name, bytes)),
  );

  holds('a state and its row survive their link', state, ownRow, (settings, row) => {
    const state = { ...settings, step: rowName(row) };
    const { hash } = new URL(encodeLink(state, row), 'http://localhost');
    assert.deepEqual(decodeLink(hash, hasStep), { state, row, problems: [] });
  });

  test('any link gives a state that the library accepts, and that has a sound link', async () => {
    const sampler = await createSampler({
      vocabulary: createVocabulary(recordedVocabulary()),
      embeddings: { dim: 1, data: Float32Array.from({ length: 49152 }, (_, id) => id) },
    });
    const property = fc.property(strangeLink, (hash) => {
      const { state, row } = decodeLink(hash, hasStep);
      for (const stage of [...state.methods, state.topW]) sampler.setChain([stage]);
      sampler.setChain(state.chain);
      assert.deepEqual(decodeLink(encodeLink(state, row), hasStep).problems, []);
    });
    fc.assert(property, { numRuns });
  });
}
