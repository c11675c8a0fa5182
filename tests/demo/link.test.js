import assert from 'node:assert/strict';
import { test } from 'node:test';
import { decodeLink, encodeLink } from '../../web/demo/state/link.js';
import { DEFAULT_STATE } from '../../web/demo/state/state.js';
import { recordedRows } from '../../recorded/index.js';

const STEPS = recordedRows().map(({ name }) => name);
const decode = (hash, current) => decodeLink(hash, STEPS, current);

// People have shared links like this one. It must mean the same for ever.
test('a link in format 1 opens', () => {
  const hash =
    '#v=1&view=sweep&step=own&methods=%5B%7B%22type%22%3A%22minP%22%2C%22p%22%3A0.2%7D%5D' +
    '&temperature=1.5&axis=logit&span=all&chain=[{"type":"pLess"}]&map=step' +
    '&topW={"type":"topWExact","pool":5}&prompt=a+%26+b&seed=7&maxTokens=9&toyP=0.5&toyM=4' +
    '&toyQ=0.01&studyTemperature=0.7&studyK=1&runtime=loop&own={"logits":[1,2],"tokens":["a","b"]}';
  const state = {
    ...{ view: 'sweep', step: 'own', methods: [{ type: 'minP', p: 0.2 }], temperature: 1.5 },
    ...{ axis: 'logit', span: 'all', chain: [{ type: 'pLess' }], map: 'step' },
    ...{ topW: { type: 'topWExact', pool: 5 }, prompt: 'a & b', seed: 7, maxTokens: 9 },
    ...{ toyP: 0.5, toyM: 4, toyQ: 0.01, studyTemperature: 0.7, studyK: 1, runtime: 'loop' },
    own: { logits: Float32Array.of(1, 2), tokens: ['a', 'b'] },
    generated: null,
  };
  assert.deepEqual(decode(hash), { state, problems: [] });
});

test('no fragment is the default page, whose link names every setting', () => {
  assert.deepEqual(decode(''), { state: DEFAULT_STATE, problems: [] });
  const named = [...new URLSearchParams(encodeLink(DEFAULT_STATE).slice(1)).keys()];
  const settings = Object.keys(DEFAULT_STATE).filter((key) => DEFAULT_STATE[key] !== null);
  assert.deepEqual(named, ['v', ...settings]);
});

test('a link of another format is not guessed at', () => {
  for (const [hash, message] of [
    ['#v=2&view=sweep', /is in format 2/],
    ['#view=sweep', /no format version/],
  ]) {
    const { state, problems } = decode(hash);
    assert.deepEqual(state, DEFAULT_STATE);
    assert.match(problems.join(), message);
  }
});

test('a bad field is named, and the rest of the link applies', () => {
  for (const [field, message] of [
    ['view=nowhere', /“view”.*one of cutoffs/],
    ['temperature=', /“temperature”.*from 0.1 to 5/],
    ['maxTokens=1.5', /“maxTokens”.*whole number/],
    ['chain=[{"type":"topP","p":2}]', /“chain”.*p must be/],
    ['chain=[{"type":', /“chain”.*JSON/],
    [`methods=${JSON.stringify(Array(9).fill({ type: 'pLess' }))}`, /at most 8/],
    ['topW={"type":"pLess"}', /topWExact/],
    ['step=constructor', /no known step/],
    ['step=generated', /does not hold its logits/],
  ]) {
    const { state, problems } = decode(`#v=1&${field}&seed=5`);
    assert.deepEqual(state, { ...DEFAULT_STATE, seed: 5 });
    assert.match(problems.join(), message);
  }
});

test('a masked token stays masked in a link', () => {
  const own = { logits: Float32Array.of(1, -Infinity) };
  const { logits } = decode(encodeLink({ ...DEFAULT_STATE, step: 'own', own })).state.own;
  assert.ok(logits[0] === 1 && logits[1] < -1e30);
});

test('a long row stays out of the link, but survives the Back button', () => {
  const state = { ...DEFAULT_STATE, step: 'own', own: { logits: new Float32Array(257) } };
  assert.match(decode(encodeLink(state)).problems.join(), /does not hold its logits/);
  assert.deepEqual(decode(encodeLink(state), state), { state, problems: [] });
});
