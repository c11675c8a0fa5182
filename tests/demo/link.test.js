import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { decodeLink, encodeLink } from '../../web/demo/state/link.js';
import { replyName, rowName } from '../../web/demo/state/names.js';
import { DEFAULT_STATE } from '../../web/demo/state/state.js';
import { recordedRows } from '../../recorded/index.js';

const STEPS = recordedRows().map(({ name }) => name);
const decode = (hash, shelved = []) =>
  decodeLink(hash, (step) => [...STEPS, ...shelved].includes(step));

// People have shared links like these, which version 0.1.0 wrote. They must mean the same for ever.
test('links in format 1 open whole', () => {
  const links = JSON.parse(readFileSync(new URL('links-1.json', import.meta.url)));
  for (const { name, hash, fields } of links) {
    const { state, row, problems } = decode(hash);
    const step = fields.step === 'own' ? rowName(row) : fields.step;
    const colours = fields.methods.map((_, i) => i);
    assert.deepEqual(state, { ...DEFAULT_STATE, ...fields, step, colours }, name);
    assert.deepEqual(problems, []);
  }
  assert.deepEqual(decode(links[2].hash).row, {
    logits: Float32Array.of(2.5, 1.25, -2e30),
    tokens: [' cat', '<b>', 'masked'],
  });
});

test('a link in format 1 that was written by hand opens', () => {
  const { state, row } = decode('#v=1&step=own&own=1 2&chain=[{"type":"pLess"}]&prompt=a+%26+b');
  assert.deepEqual(row, { logits: Float32Array.of(1, 2) });
  const changes = { step: rowName(row), chain: [{ type: 'pLess' }], prompt: 'a & b' };
  assert.deepEqual(state, { ...DEFAULT_STATE, ...changes });
});

test('links in format 2 open whole, and their replies keep their names', () => {
  const links = JSON.parse(readFileSync(new URL('links-2.json', import.meta.url)));
  const stored = JSON.parse(
    gunzipSync(readFileSync(new URL('database-1.json.gz', import.meta.url))),
  );
  for (const { name, hash } of links) {
    const { state, row, problems } = decode(hash);
    const again = new URLSearchParams(encodeLink(state, row).slice(1));
    for (const [key, value] of new URLSearchParams(hash.slice(1))) {
      if (key !== 'v') assert.equal(again.get(key), value, `${name}: ${key}`);
    }
    assert.deepEqual(problems, []);
    const key = state.reply ? replyName(state.reply) : state.step;
    assert.ok(new Map(stored).has(key), name);
  }
});

test('no fragment is the first page, whose link names every setting', () => {
  assert.deepEqual(decode(''), { state: { ...DEFAULT_STATE, view: 'start' }, problems: [] });
  const named = [...new URLSearchParams(encodeLink(DEFAULT_STATE).slice(1)).keys()];
  const settings = Object.keys(DEFAULT_STATE).filter((key) => DEFAULT_STATE[key] !== null);
  assert.deepEqual(named, ['v', ...settings]);
});

test('a link of another format is not guessed at', () => {
  for (const [hash, message] of [
    ['#v=4&view=sweep', /is in format 4/],
    ['#view=sweep', /no format version/],
  ]) {
    const { state, problems } = decode(hash);
    assert.deepEqual(state, DEFAULT_STATE);
    assert.match(problems.join(), message);
  }
});

test('a bad field is named, and the rest of the link applies', () => {
  for (const [field, message] of [
    ['view=nowhere', /“view”.*one of start, cutoffs/],
    ['temperature=', /“temperature”.*from 0.1 to 5/],
    ['maxTokens=1.5', /“maxTokens”.*whole number/],
    ['chain=[{"type":"topP","p":2}]', /“chain”.*top-p: p must be/],
    ['chain=[{"type":', /“chain”.*JSON/],
    [`methods=${JSON.stringify(Array(9).fill({ type: 'pLess' }))}`, /at most 8/],
    ['topW={"type":"pLess"}', /topWExact/],
    ['reply={"prompt":"a"}', /“reply”.*a list of picks/],
    ['reply={"prompt":"a","chain":[],"seed":1,"picks":[[3,7],[3,8]]}', /“reply”.*from 4/],
    ['step=reply:abc:3', /does not hold its logits/],
    ['step=constructor', /no known step/],
    ['step=generated', /does not hold its logits/],
  ]) {
    const { state, problems } = decode(`#v=1&${field}&seed=5`);
    assert.deepEqual(state, { ...DEFAULT_STATE, seed: 5 });
    assert.match(problems.join(), message);
  }
});

test('a masked token stays masked in a link, and its row keeps its name', () => {
  const own = { logits: Float32Array.of(1, -Infinity) };
  const { state, row } = decode(encodeLink({ ...DEFAULT_STATE, step: rowName(own) }, own));
  assert.ok(row.logits[0] === 1 && row.logits[1] < -1e30);
  assert.equal(state.step, rowName(own));
});

test('a row that is not in the link opens only where it is on the shelf', () => {
  const state = { ...DEFAULT_STATE, step: rowName({ logits: new Float32Array(257) }) };
  assert.match(decode(encodeLink(state)).problems.join(), /does not hold its logits/);
  assert.deepEqual(decode(encodeLink(state), [state.step]), { state, problems: [] });
});

test('a link holds what made its reply, picks included', () => {
  const reply = {
    prompt: 'Hi',
    chain: [{ type: 'pLess' }],
    seed: 3,
    picks: [
      [0, 5],
      [4, 9],
    ],
  };
  assert.deepEqual(decode(encodeLink({ ...DEFAULT_STATE, reply })).state.reply, reply);
});
