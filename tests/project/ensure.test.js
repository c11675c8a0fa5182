// tools/model/ensure.js against a stand-in for the hub, with a cache of its own.
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { ensureModel, ensureTokenizer } from '../../tools/model/ensure.js';
import { listen } from '../support/browser.js';

const TOKENIZER = ['config.json', 'tokenizer.json', 'tokenizer_config.json'];
const PARTS = ['model.onnx', 'model.onnx_data', 'model.onnx_data_1', 'model.onnx_data_2'];
const FILES = [...TOKENIZER, ...PARTS.map((part) => `onnx/${part}`)];

let failing;
const hub = await listen(({ url }, response) => {
  const [, file] = url.split('/resolve/main/');
  response.writeHead(file === failing ? 500 : FILES.includes(file) ? 200 : 404).end(file);
});
after(hub.close);
const cache = mkdtempSync(join(tmpdir(), 'logit-sieve-'));
after(() => rmSync(cache, { recursive: true }));
Object.assign(process.env, { HF_ENDPOINT: hub.url, XDG_CACHE_HOME: cache });

test('ensureTokenizer fetches no weights', async () => {
  assert.deepEqual(readdirSync(await ensureTokenizer('org/small')).sort(), TOKENIZER);
});

test("every part of a graph's data is fetched, also after a failure half way", async () => {
  const options = { model: 'org/large', dtypes: ['fp32'] };
  failing = 'onnx/model.onnx_data_1';
  await assert.rejects(ensureModel(options), /model.onnx_data_1: HTTP 500/);
  failing = undefined;
  const folder = await ensureModel(options);
  for (const file of FILES) assert.equal(readFileSync(join(folder, file), 'utf8'), file);
});
