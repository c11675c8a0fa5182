import assert from 'node:assert/strict';
import { test } from 'node:test';
import { chainFrom } from 'logit-sieve';
import { parseSettings } from '../../web/demo/input/settings.js';

function chainOf(text) {
  const { settings, dialect } = parseSettings(text);
  return chainFrom(settings, dialect);
}

test('llama.cpp’s and Ollama’s settings give its order, however they are written', () => {
  const expected = [
    { type: 'topK', k: 20 },
    { type: 'topP', p: 0.95 },
    { type: 'minP', p: 0.1 },
    { type: 'temperature', value: 0.6 },
  ];
  for (const text of [
    '--temp 0.6 --top-k 20 --min-p 0.1',
    'llama-cli -m a.gguf -p "say --top-k 3" -n -1 --color \\\n  --temp=0.6 --top-k 20 --min-p .1',
    'FROM llama3\r\nSYSTEM """\r\ntop_k: 3\r\n"""\r\nPARAMETER temperature 0.6\r\nPARAMETER top_k 20\r\nPARAMETER stop "a, b: c"\r\nparameter min_p 0.1',
    `curl http://localhost/api/chat -d '{"model": "a", "options": {"temperature": 0.6, "top_k": 20, "min_p": 0.1}}'`,
    'temp = 0.6, top_k = 20\nmin_p = 0.1',
  ]) {
    assert.deepEqual(chainOf(text), expected, text);
  }
});

test('an OpenAI request is read as JSON, Python or JavaScript', () => {
  const expected = [
    { type: 'temperature', value: 0.7 },
    { type: 'topP', p: 0.9 },
  ];
  for (const text of [
    '```json\n{"model": "m", "temperature": 0.7, "top_p": 0.9}\n```',
    '"temperature": 0.7,\n"top_p": 0.9,',
    'reply = client.chat.completions.create(\n  messages=messages, temperature=0.7, top_p=0.9, stream=True,\n)',
    "const reply = await openai.chat.completions.create({ model: 'm', temperature: 0.7, top_p: 0.9 });",
    'temperature: 0.7\ntop_p: 0.9',
  ]) {
    assert.deepEqual(chainOf(text), expected, text);
  }
});

test('flags that the server spells otherwise are not lost', () => {
  const chain = chainOf(
    '--mirostat 2 --mirostat-lr 0.2 --mirostat-ent 4 -l 7+1.5 --logit-bias 9-inf',
  );
  assert.deepEqual(chain[0], { type: 'logitBias', bias: { 7: 1.5 }, ban: [9] });
  assert.deepEqual(chain.at(-1), { type: 'mirostat', tau: 4, eta: 0.2, version: 2 });
  assert.deepEqual(
    chainOf('--sampling-seq tk').map(({ type }) => type),
    ['temperature', 'topK'],
  );
});

test('what cannot be read or honoured is named', () => {
  assert.throws(() => chainOf('hello'), /No settings were found/);
  assert.throws(() => chainOf('{"top_p": 0.9'), /cut short|see line/);
  assert.throws(() => chainOf('--temp warm'), /temp/);
  assert.throws(() => chainOf('PARAMETER tfs_z 0.5'), /tfs_z/);
});
