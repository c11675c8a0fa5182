// Misuse: each case names its cause, and leaves the sampler as it was.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import {
  STAGES,
  SieveError,
  chainFrom,
  createSampler,
  dryBreakers,
  passAtK,
  topPSampling,
} from 'logit-sieve';
import { rowByRule } from '../golden/replay.js';
import { draws } from '../support/numbers.js';

const ROW = rowByRule('broad', 1, 100);
const CHAIN = [{ type: 'penalties', presence: 1 }, { type: 'mirostat' }];
const create = () => createSampler({ vocabSize: 100, chain: CHAIN, seed: 1 });

const sieveError = (code, pattern) => (error) => {
  assert.ok(error instanceof SieveError, error.stack);
  assert.equal(error.code, code, error.message);
  assert.match(error.message, pattern);
  return true;
};

function detached(array) {
  structuredClone(array.buffer, { transfer: [array.buffer] });
  return array;
}

describe('createSampler refuses', () => {
  const table = (length, dim = 2) => ({ dim, data: new Float32Array(length) });
  const cases = [
    [null, /options must be an object, not null/],
    [{ vocab: 3 }, /unknown key "vocab".*vocabSize/],
    [{ vocabSize: 2 ** 21 + 1 }, /vocabSize.*2097152, not 2097153/],
    [{ vocabSize: 3, tokenCount: 4 }, /tokenCount.*1 to 3, not 4/],
    [{ maxHistory: 2 ** 20 + 1 }, /maxHistory.*1048576/],
    [{ seed: 0.5 }, /seed.*0\.5/],
    [{ nan: true }, /nan must be one of "error", "mask", not true/],
    [{ module: {} }, /module must be/],
    [
      { module: new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)) },
      /module must be/,
    ],
    [{ chain: { type: 'topK', k: 1 } }, /chain must be an array/],
    [{ chain: new Array(2 ** 30) }, /at most 32/],
    [{ chain: [{ type: 'top_k' }] }, /chain\[0\]\.type.*"topK".*not "top_k"/],
    [{ chain: [{ type: 'constructor' }] }, /chain\[0\]\.type/],
    [
      { chain: [{ type: 'topK' }] },
      /topK\): k must be a whole number of at least 0, not undefined/,
    ],
    [{ chain: [{ type: 'topP', p: '0.9' }] }, /p must be a finite number from 0 to 1, not "0.9"/],
    [{ chain: [{ type: 'entroP', lower: 3 }] }, /lower must be at most upper \(2\), not 3/],
    [{ chain: [{ type: 'penalties', repeat: 0 }] }, /repeat.*above 0/],
    [{ chain: [{ type: 'mirostat' }, { type: 'pLess' }] }, /mirostat\) must be the last/],
    [{ chain: [{ type: 'logitBias', bias: { cat: 1 } }] }, /key.*token id.*"cat"/],
    [
      { chain: [{ type: 'logitBias', bias: new Map([[1, 1]]) }] },
      /bias must be an object, not a Map/,
    ],
    [{ chain: [{ type: 'logitBias', bias: { 1: -Infinity } }] }, /finite/],
    [{ chain: [{ type: 'logitBias', ban: new Array(2 ** 30) }] }, /ban/],
    [{ vocabSize: 3, chain: [{ type: 'logitBias', ban: [3] }] }, /ban\[0\].*0 to 2, not 3/],
    [{ chain: [{ type: 'dry', multiplier: 1, breakers: ['\n'] }] }, /dry.*needs the vocabulary/],
    [{ chain: [{ type: 'dry', multiplier: 1, breakers: [7] }] }, /breakers\[0\].*token ids/],
    [{ chain: [{ type: 'dry', multiplier: 1, breakers: [[]] }] }, /at least 1/],
    [{ chain: [{ type: 'topW' }] }, /topW needs the embeddings option, or geometry: 0/],
    [{ chain: [{ type: 'topWExact' }] }, /topWExact needs the embeddings/],
    [{ embeddings: table(7) }, /multiple of dim \(2\), not 7/],
    [{ vocabSize: 4, embeddings: table(6) }, /3 rows.*4 tokens/],
    [{ vocabSize: 2000, embeddings: table(8000) }, /4000 rows.*2000 tokens/],
    [{ embeddings: { dim: 2, data: new Uint16Array(4) } }, /dtype.*"f16" or "bf16"/],
    [{ embeddings: { dim: 1, data: [1, NaN] } }, /not finite/],
  ];
  for (const [options, pattern] of cases) {
    test(String(pattern), () =>
      assert.rejects(createSampler(options), sieveError('INVALID_OPTION', pattern)),
    );
  }
});

describe('a failed call changes nothing', () => {
  const reentering = (action) => Object.defineProperty([...ROW], 5, { get: action });
  const cases = [
    ['BAD_LOGITS', /must be 100, not 3/, (s) => s.sample([1, 2, 3])],
    ['BAD_LOGITS', /not null/, (s) => s.sample(null)],
    ['BAD_LOGITS', /not an Int32Array/, (s) => s.filter(new Int32Array(100))],
    ['BAD_LOGITS', /row\[1\] must be a number, not "2"/, (s) => s.sample([...ROW].with(1, '2'))],
    ['BAD_LOGITS', /detached/, (s) => s.process(detached(ROW.slice()))],
    ['BAD_LOGITS', /"f16" or "bf16"/, (s) => s.sample(new Uint16Array(100))],
    ['BAD_LOGITS', /Uint16Array for dtype "f16"/, (s) => s.trace(ROW, { dtype: 'f16' })],
    ['BAD_LOGITS', /frozen/, (s) => s.process(Object.freeze([...ROW]))],
    ['NAN_LOGIT', /logit 70 is NaN/, (s) => s.sample(ROW.with(70, NaN).with(90, NaN))],
    ['NO_CANDIDATES', /masked/, (s) => s.sample(ROW, { allowed: new Int32Array(4) })],
    [
      'INVALID_OPTION',
      /allowed.length.*not 5/,
      (s) => s.sample(ROW, { allowed: new Int32Array(5) }),
    ],
    [
      'INVALID_OPTION',
      /allowed.length.*not 0/,
      (s) => s.sample(ROW, { allowed: detached(new Int32Array(4)) }),
    ],
    ['INVALID_OPTION', /Int32Array/, (s) => s.sample(ROW, { allowed: [1, 2] })],
    ['INVALID_OPTION', /uniform.*below 1, not 1/, (s) => s.sample(ROW, { uniform: 1 })],
    ['INVALID_OPTION', /logprobs.*not true/, (s) => s.sample(ROW, { logprobs: true })],
    ['INVALID_OPTION', /unknown key "uniform"/, (s) => s.filter(ROW, { uniform: 0 })],
    [
      'INVALID_OPTION',
      /chain\[1\]/,
      (s) => s.setChain([{ type: 'pLess' }, { type: 'topK', k: -1 }]),
    ],
    ['INVALID_OPTION', /seed/, (s) => s.reset({ seed: 'x' })],
    ['INVALID_OPTION', /seed/, (s) => s.fork({ seed: NaN })],
    ['INVALID_OPTION', /prompt/, (s) => s.accept([1], { prompt: 1 })],
    [
      'BAD_TOKEN',
      /tokens\[300\].*0 to 99, not 100/,
      (s) => s.accept([...new Array(300).fill(1), 100]),
    ],
    ['BAD_TOKEN', /array of token ids, not 5/, (s) => s.accept(5)],
    ['BAD_TOKEN', /not -1/, (s) => s.commit(-1)],
    ['BAD_STATE', /during another call/, (s) => s.sample(reentering(() => s.sample(ROW)))],
    ['BAD_STATE', /during another call/, (s) => s.sample(reentering(() => s.dispose()))],
  ];
  for (const [code, pattern, misuse] of cases) {
    test(`${code} ${pattern}`, async () => {
      const sampler = await create();
      draws(sampler, ROW, 3);
      const twin = sampler.clone();
      assert.throws(() => misuse(sampler), sieveError(code, pattern));
      assert.deepEqual(draws(sampler, ROW), draws(twin, ROW));
      assert.deepEqual(draws(sampler.fork(), ROW), draws(twin.fork(), ROW));
    });
  }
});

const METHODS = 'sample filter process trace commit accept setChain reset clone fork'.split(' ');

test('no method can be re-entered from any argument, on the sampler or a fork', async () => {
  const sampler = await create();
  const twin = sampler.clone();
  for (const inner of [...METHODS, 'dispose']) {
    const get = () => twin[inner](ROW);
    const trap = (target, key) => Object.defineProperty(target, key, { get, enumerable: true });
    const calls = [
      () => sampler.sample(ROW, trap({}, 'uniform')),
      () => sampler.trace(ROW, trap({}, 'allowed')),
      () => sampler.process(trap([...ROW], 9)),
      () => sampler.accept(trap([1, 2], 1)),
      () => sampler.setChain([trap({ type: 'topK' }, 'k')]),
      () => sampler.reset(trap({}, 'seed')),
      () => sampler.fork(trap({}, 'seed')),
    ];
    for (const call of calls) assert.throws(call, sieveError('BAD_STATE', /during another call/));
  }
  assert.deepEqual(draws(sampler, ROW), draws(twin, ROW));
});

test('any wrong type, anywhere, is a SieveError', async () => {
  const junk = () => [
    null,
    true,
    -1,
    NaN,
    2 ** 53,
    2n ** 70n,
    'text',
    Symbol('s'),
    () => {},
    [[]],
    [null],
    { x: 1 },
    new Map(),
    new Date(),
    new ArrayBuffer(8),
    new DataView(new ArrayBuffer(8)),
    Object.create({ x: 1 }),
  ];
  const sampler = await create();
  const twin = sampler.clone();
  const places = [
    ...['sample', 'filter', 'process', 'trace'].flatMap((name) => [
      (x) => sampler[name](x),
      (x) => sampler[name](ROW, x),
      (x) => sampler[name](ROW, { allowed: x }),
      (x) => sampler[name](ROW, { dtype: x }),
    ]),
    ...['commit', 'accept', 'setChain', 'reset', 'fork'].map((name) => (x) => sampler[name](x)),
    (x) => sampler.sample(ROW, { uniform: x }),
    (x) => sampler.sample(ROW, { logprobs: x }),
    (x) => sampler.accept([x]),
    (x) => sampler.setChain([x]),
    (x) => createSampler(x),
    ...['vocabSize', 'tokenCount', 'nan', 'maxHistory', 'embeddings', 'module'].map(
      (key) => (x) => createSampler({ [key]: x }),
    ),
    (x) => createSampler({ embeddings: { dim: 1, data: x } }),
    (x) => topPSampling(x, 0.5),
    (x) => topPSampling([1], x),
    (x) => passAtK(x, 1, 1),
    (x) => chainFrom({}, x),
    (x) => dryBreakers(x),
    (x) => dryBreakers(['a'], x),
  ];
  for (const place of places) {
    for (const value of junk()) {
      await assert.rejects(async () => place(value), SieveError, `${place} took ${typeof value}`);
    }
  }
  assert.deepEqual(draws(sampler, ROW), draws(twin, ROW));
});

test('every number in STAGES is refused just outside its range', async () => {
  const sampler = await create();
  for (const [type, { params }] of Object.entries(STAGES)) {
    const entries = Object.entries(params);
    const valid = Object.fromEntries(
      entries.map(([key, info]) => [key, info.default ?? info.example]),
    );
    for (const [key, { type: kind, min, max, above }] of entries) {
      const wrong = [
        NaN,
        Infinity,
        null,
        kind === 'text' ? 1 : '1',
        min - 1,
        max + 1,
        above ?? NaN,
        kind === 'integer' ? 1.5 : NaN,
      ];
      for (const value of wrong) {
        const call = () => sampler.setChain([{ type, ...valid, [key]: value }]);
        assert.throws(call, sieveError('INVALID_OPTION', new RegExp(`${type}\\): ${key} must be`)));
      }
    }
  }
});

test('a disposed sampler says so', async () => {
  const sampler = await create();
  sampler.dispose();
  for (const name of METHODS)
    assert.throws(() => sampler[name](), sieveError('BAD_STATE', /disposed/));
  assert.throws(() => sampler.logits, sieveError('BAD_STATE', /disposed/));
});

test('a first row that fails does not set the length', async () => {
  const sampler = await createSampler({ tokenCount: 3, chain: [{ type: 'logitBias', ban: [3] }] });
  assert.throws(() => sampler.logits, sieveError('BAD_STATE', /vocabSize/));
  assert.throws(() => sampler.sample(), sieveError('BAD_STATE', /vocabSize/));
  assert.throws(() => sampler.sample([]), sieveError('BAD_LOGITS', /from 1 to 2097152/));
  assert.throws(
    () => sampler.sample(new Array(2 ** 30)),
    sieveError('BAD_LOGITS', /from 1 to 2097152/),
  );
  assert.throws(() => sampler.sample([1, 2]), sieveError('INVALID_OPTION', /tokenCount \(3\)/));
  assert.throws(() => sampler.sample([1, 2, 3]), sieveError('INVALID_OPTION', /ban\[0\]/));
  assert.throws(() => sampler.sample([NaN, 2, 3, 4, 5]), sieveError('NAN_LOGIT', /logit 0/));
  assert.equal(sampler.vocabSize, undefined);
  assert.equal(sampler.sample([0, 99, 0, 999]), 1);
  assert.equal(sampler.logits.length, 4);
});

test('a table that is detached later fails the step that needs it', async () => {
  const data = rowByRule('broad', 1, 200);
  const sampler = await createSampler({
    chain: [{ type: 'topWExact' }],
    embeddings: { dim: 2, data },
  });
  detached(data);
  assert.throws(() => sampler.sample(ROW), sieveError('INVALID_OPTION', /could not be read/));
});

test('a host that cannot compile the module gets UNSUPPORTED', async (t) => {
  const { compile } = await import('../../web/core/module.js?uncompiled');
  t.mock.method(WebAssembly, 'compile', () =>
    Promise.reject(new WebAssembly.CompileError('no SIMD')),
  );
  await assert.rejects(compile(), sieveError('UNSUPPORTED', /WebAssembly SIMD.*no SIMD/));
});
