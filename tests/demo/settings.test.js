import assert from 'node:assert/strict';
import { test } from 'node:test';
import { chainFrom } from 'logit-sieve';
import { findSettings } from '../../web/demo/input/settings.js';

function chainOf(text) {
  const { settings, dialect } = findSettings(text);
  return chainFrom(settings, dialect);
}

const [TOP_K, MIN_P] = [
  { type: 'topK', k: 20 },
  { type: 'minP', p: 0.1 },
];
const HEAT = { type: 'temperature', value: 0.6 };

test('llama.cpp’s settings give its order and defaults, however they are written', () => {
  for (const text of [
    '--temp 0.6 --top-k 20 --min-p 0.1',
    'llama-cli -m a.gguf -p "say --top-k 3" -n -1 --color \\\n  --temp=0.6 --top-k \\\n 20 --min-p .1',
    "Here's mine:\n```sh\n$ llama-server --port 8080 --temp 0.6 --top_k 20 --min-p 0.1 # --top-p 0.5\n```",
    'Use `--temp 0.6 --top-k 20 --min-p 0.1`.',
    'T=0.6\nllama-cli --temp "$T" --top-k 20 --min-p 0.1',
    'llama-cli —temp 0.6 —top-k 20 —min-p 0.1',
    'temp = 0.6, top_k = 20\nmin_p = 0.1',
    'top_k         20\nmin_p         0.1\ntemperature   0.6',
    'temp=0.6 top_k=20 min_p=0.1',
    '{"general.sampling.temp": 0.6, "general.sampling.top_k": 20, "general.sampling.min_p": 0.1}',
  ]) {
    assert.deepEqual(chainOf(text), [TOP_K, { type: 'topP', p: 0.95 }, MIN_P, HEAT], text);
  }
});

test('Ollama’s settings give its order and defaults', () => {
  for (const text of [
    'FROM llama3\r\nSYSTEM """\r\ntop_k: 3\r\n"""\r\nPARAMETER temperature 0.6\r\nPARAMETER top_k 20\r\n# PARAMETER top_p 0.1\r\nPARAMETER stop "a, b: c"\r\nparameter min_p 0.1',
    `curl http://localhost/api/chat -d '{"model": "a", "options": {"temperature": 0.6, "top_k": 20, "min_p": 0.1}}'`,
    "ollama.chat(model='a', options={'temperature': 0.6, 'top_k': 20, 'min_p': 0.1})",
  ]) {
    const cuts = chainOf(text).filter(({ type }) => type !== 'penalties');
    assert.deepEqual(cuts, [TOP_K, HEAT, { type: 'topP', p: 0.9 }, MIN_P], text);
  }
});

const BODY =
  '{"model": "m", "messages": [{"content": "top_k: 3"}], "temperature": 0.6, "top_p": 0.9}';
const SCRIPT = `import os
from openai import OpenAI  # don't set top_k=3
client = OpenAI(api_key=os.environ["KEY"], base_url="http://localhost/v1")
temp_dir = "/tmp/out"
def ask(name: str, temperature: float = 0.6):
    """Asks with min_p=0.5."""
    reply = client.chat.completions.create(
        messages=[{"role": "user", "content": f"Hello {name}, it's top_k=3"}],
        temperature=temperature,
        # presence_penalty=2,
        top_p=0.9,  # the usual
        max_tokens=100,
    )
    print(reply.choices[0].message.content)`;

test('a request is found in any program around it', () => {
  for (const text of [
    `\`\`\`json\n${BODY}\n\`\`\``,
    '"temperature": 0.6,\n"top_p": 0.9,',
    'Temperature: 0.6\nTop P: 0.9',
    '{"temperature":\n 0.6, "top_p": 0.9, "bos_token_id": 1}',
    'llm = Chat(temperature=0.6, top_p=0.9)\nchain = prompt | llm',
    '{“temperature”: 0.6, “top_p”: 0.9}',
    'temperature: 0.6\n# top_k: 3\ntop_p: 0.9',
    `# Ask the model\n$ curl http://localhost/v1 \\\n -H "Authorization: Bearer \${KEY}" --data '${BODY}'`,
    `curl http://localhost/v1 -d ${JSON.stringify(BODY)}`,
    `curl -d '{"model": "'"$M"'", "prompt": "it'\\''s", "temperature": 0.6, "top_p": 0.9}'`,
    SCRIPT,
    'from vllm import LLM, SamplingParams\nparams = SamplingParams(temperature=0.6, top_p=0.9)\nllm = LLM(model="m")',
    `payload = ${BODY}\nr = requests.post(url, json=payload, timeout=30)\nprint(r.json())`,
    'TEMP = 0.6\nbody = {}\nbody["top_p"] = 0.9\ncreate(temperature=TEMP, **body)',
    'await openai.chat.completions.create({ /* top_k: 3, */ user: `top_k: ${k}`, temperature: 0.6,\n// min_p: 0.2,\n top_p: 0.9 });',
    '{"tools": [{"parameters": {"properties": {"temperature": {"type": "number"}}}}], "temperature": 0.6, "top_p": 0.9, "top_k": null}',
    '{"temperature": 1, "top_p": 0.9, "extra_body": {"temperature": 0.6}}',
  ]) {
    assert.deepEqual(chainOf(text), [HEAT, { type: 'topP', p: 0.9 }], text);
  }
});

test('transformers’ settings keep its top-k', () => {
  const text =
    'out = model.generate(**inputs, do_sample=True, temperature=0.6, max_new_tokens=9)\nprint(out)';
  assert.deepEqual(chainOf(text), [HEAT, { type: 'topK', k: 50 }]);
});

test('each setting is told with its line, and so is what was left', () => {
  const { read, others } = findSettings(SCRIPT);
  assert.deepEqual(
    read.map(({ key, source, line }) => `${line} ${key} ${source}`),
    ['5 temperature 0.6', '9 temperature 0.6', '11 top_p 0.9'],
  );
  assert.ok(others.includes('max_tokens'));
});

test('lists, and flags that the server spells otherwise, are not lost', () => {
  const chain = chainOf(
    '--mirostat 2 --mirostat-lr 0.2 --mirostat-ent 4 -l 7+1.5 --logit-bias 9-inf',
  );
  assert.deepEqual(chain[0], { type: 'logitBias', bias: { 7: 1.5 }, ban: [9] });
  assert.deepEqual(chain.at(-1), { type: 'mirostat', tau: 4, eta: 0.2, version: 2 });
  assert.deepEqual(
    chainOf('--sampling-seq tk').map(({ type }) => type),
    ['temperature', 'topK'],
  );
  const [ban, bias] = chainOf('f(logit_bias={\n 7: -2, # no\n}, banned_strings=["a, b",\n "c)"])');
  assert.deepEqual([ban.phrases, bias.bias], [['a, b', 'c)'], { 7: -2 }]);
});

test('what cannot be read or honoured is refused with its cause', () => {
  for (const [text, message] of [
    ['hello', /No settings/],
    ['{"model": "m", "max_tokens": 5}', /No settings.*model, max_tokens/],
    ['# --temp 0.7', /No settings/],
    ['--temp warm', /temp/],
    ['PARAMETER tfs_z 0.5\nPARAMETER top_k 3', /tfs_z/],
    ['--top-k 3 --temprature 0.7', /“temprature” is no setting. Is it temperature/],
    ['--temp 0.7\n--tpo-k 3', /Line 2: “tpo_k” is no setting. Is it top_k/],
    ['f(top_p=0.9,\ntemperature=args.t)', /Line 2: temperature is “args.t”/],
    ['f(temperature=0.5 + 0.2)', /“0.5 \+ 0.2”/],
    ['--temp ${T}', /“\$\{T\}”/],
    ['temperature: 0,7', /“0,7”/],
    ['f(top_p=0.9)\nf(top_p=0.5)', /Lines 1 and 2 give top_p different values/],
    ['{"top_k": 3, "banned_strings": ["a", ', /banned_strings is/],
    ['top_k=3 '.repeat(20_000), /too long/],
  ]) {
    assert.throws(() => chainOf(text), message, text.slice(0, 80));
  }
});
