import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, describe, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { createSampler } from 'logit-sieve';
import sirv from 'sirv';
import { bfloat16Values } from '../../tools/geometry/similarity.js';
import { loadModel, modelEmbeddings, rowsAfter } from '../../tools/model/index.js';
import { ensurePython } from '../../tools/python.js';
import { recordedRows, recordedVocabulary } from '../../recorded/index.js';
import { Reference } from '../reference/index.js';

const path = (relative) => fileURLToPath(new URL(`../../${relative}`, import.meta.url));
const temperature = (value) => ({ type: 'temperature', value });
const largestGap = (a, b) => a.reduce((most, x, i) => Math.max(most, Math.abs(x - b[i])), 0);
/** Float32 sums in another order move a logit by less than this. */
const LOGIT_NOISE = 1e-3;

const model = await loadModel();
const embeddings = await modelEmbeddings(model.folder);
const table = { dim: embeddings.dim, data: bfloat16Values(embeddings) };
const STORY = 'Tell me a story about a fox.';
const storyIds = model.chatIds(STORY);
const storyRow = async (reply) => (await rowsAfter(model, [...storyIds, ...reply]))[0];

describe('the model', () => {
  test("gives PyTorch's logits, from a prompt and from a shared cache", async () => {
    const replies = ['Once upon a time', 'A red fox ran'].map((text) =>
      model.tokenizer.encode(text),
    );
    const ids = [...storyIds, ...replies[1]];
    const bytes = execFileSync(
      await ensurePython(),
      [path('tools/model/torch_logits.py'), model.folder, JSON.stringify(ids)],
      { maxBuffer: Infinity, stdio: 'pipe' },
    );
    const expected = new Float32Array(new Uint8Array(bytes).buffer);
    const check = (logits, { tokens: { length } }) => {
      const gap = largestGap(logits, expected.subarray((length - 1) * model.vocabSize));
      assert.ok(gap < LOGIT_NOISE, `off by ${gap} after ${length} tokens`);
    };

    check(await storyRow([]), model);
    const sequences = [model.fork(), model.fork()];
    for (const at of [0, 1, 2]) {
      const reads = sequences.map((sequence, i) => ({
        sequence,
        tokens: [replies[i][at]],
        count: 1,
      }));
      check((await model.readBatch(reads))[1][0], sequences[1]);
    }
    check((await sequences[1].read([replies[1][3]], 1))[0], sequences[1]);
  });

  test('gives the recorded rows and vocabulary', async () => {
    for (const { name, promptIds, logits } of recordedRows()) {
      const gap = largestGap((await rowsAfter(model, promptIds))[0], logits);
      assert.ok(gap < LOGIT_NOISE, `${name} is off by ${gap}`);
    }
    const vocabulary = recordedVocabulary();
    const text = 'naïve 猫 🦊\n\t\u00ad<|im_end|>';
    const bytes = model.tokenizer.encode(text).map((id) => vocabulary[id]);
    assert.equal(Buffer.concat(bytes).toString(), text);
  });

  test('has a q8 form that picks the same token where it is sure', async () => {
    const quantized = await loadModel({ dtype: 'q8' });
    const sure = ['sum-easy', 'code-loop', 'code-fibonacci', 'fact-capital'];
    for (const name of sure) {
      const { promptIds, answer } = recordedRows().find((row) => row.name === name);
      const [logits] = await rowsAfter(quantized, promptIds);
      assert.equal(logits.indexOf(logits.reduce((a, b) => Math.max(a, b))), answer.id, name);
    }
    await quantized.release();
  });
});

describe('generation agrees with the reference at every step', () => {
  const STEPS = 12;
  const CHAINS = {
    greedy: [temperature(0)],
    temperature: [temperature(0.8)],
    topK: [{ type: 'topK', k: 40 }],
    topP: [{ type: 'topP', p: 0.9 }],
    minP: [temperature(1.5), { type: 'minP', p: 0.05 }],
    entroP: [{ type: 'entroP' }, temperature(0.7)],
    'entroP on probabilities': [{ type: 'entroP', d: 0, rule: 'probability' }],
    topH: [temperature(1.5), { type: 'topH' }],
    'topH as in transformers': [temperature(1.5), { type: 'topH', rule: 'transformers' }],
    topW: [{ type: 'topW' }],
    'topW from a narrow start': [{ type: 'topW', beta: 6, geometry: 4, warmP: 0.5, pool: 200 }],
    topWExact: [{ type: 'topWExact', pool: 10 }],
  };
  // Under these, a library that ignored the embeddings must not pass.
  const GEOMETRY_MATTERS = ['topW from a narrow start', 'topWExact'];

  for (const [name, chain] of Object.entries(CHAINS)) {
    test(name, async (t) => {
      const sampler = await createSampler({ chain, seed: 7, embeddings });
      const reference = new Reference({ chain, seed: 7, embeddings: table });
      const flatChain = chain.map((stage) => ({ ...stage, geometry: 0 }));
      const flat = GEOMETRY_MATTERS.includes(name) && new Reference({ chain: flatChain });
      const reply = [];
      let [tooClose, changedByGeometry] = [0, 0];

      for (let step = 0; step < STEPS; step++) {
        const row = await storyRow(reply);
        const expected = reference.filter(row);
        const { ids, probs } = sampler.filter(row);
        const token = sampler.sample(row);
        if (expected.close) {
          tooClose++;
        } else {
          assert.deepEqual([...ids], expected.ids, `survivors at step ${step}`);
          const isOff = (p, i) => !(Math.abs(probs[i] - p) <= Math.max(1e-5 * p, 1e-9));
          assert.equal(expected.probs.findIndex(isOff), -1, `probabilities at step ${step}`);
          assert.ok(reference.draw().tokens.includes(token), `draw at step ${step}`);
          if (flat && String(flat.filter(row).ids) !== String(ids)) changedByGeometry++;
        }
        reference.commit(token);
        reply.push(token);
      }

      t.diagnostic(JSON.stringify(model.tokenizer.decode(reply)));
      assert.ok(tooClose <= STEPS / 4, `${tooClose} steps were too close to call`);
      if (flat) assert.ok(changedByGeometry > 0, 'geometry changed no step');
      sampler.dispose();
    });
  }
});

describe('examples/generate.js', () => {
  const scratch = mkdtempSync(join(tmpdir(), 'logit-sieve-'));
  after(() => rmSync(scratch, { recursive: true }));

  const generate = (args, env) =>
    new Promise((resolve) => {
      const options = { env: { ...process.env, ...env } };
      execFile(
        process.execPath,
        [path('examples/generate.js'), ...args],
        options,
        (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr }),
      );
    });

  /** A hub on a local port, and the environment of a new machine that uses it. */
  async function localHub(t, handler) {
    const server = createServer(handler).listen(0, '127.0.0.1');
    await once(server, 'listening');
    t.after(() => server.close());
    return {
      HF_ENDPOINT: `http://127.0.0.1:${server.address().port}`,
      XDG_CACHE_HOME: mkdtempSync(join(scratch, 'cache-')),
    };
  }

  test('streams the text that the reference draws, with Top-W on a chosen folder', async () => {
    const chain = [temperature(1.2), { type: 'topWExact', pool: 6 }];
    const reference = new Reference({ chain, seed: 3, embeddings: table });
    const reply = [];
    while (reply.length < 12) reply.push(reference.sample(await storyRow(reply)));
    const args = ['--chain', JSON.stringify(chain), '--seed', '3', '--max-tokens', '12'];
    const { status, stdout, stderr } = await generate([STORY, ...args, '--model', model.folder]);
    assert.equal(status, 0, stderr);
    assert.equal(stdout, `${model.tokenizer.decode(reply)}\n`);
  });

  test('takes a stop string and a ban, and reports its counts', async () => {
    const chain = [{ type: 'banPhrases', phrases: ['seven'] }, temperature(0)];
    const prompt = 'Repeat this: The ferry leaves the harbour at seven every morning. It is slow.';
    const args = [prompt, '--chain', JSON.stringify(chain), '--stop', ' morning', '--stats'];
    const { stdout, stderr } = await generate([...args, '--max-tokens', '30']);
    assert.match(stdout, /^The ferry \w+ .*harbour at (?!seven).*\w\n$/);
    const { finish, rewinds } = JSON.parse(stderr);
    assert.deepEqual([finish, rewinds > 0], ['stop', true]);
  });

  test("downloads a hub's own ONNX with progress, after a broken first try", async (t) => {
    const files = sirv(model.folder, { dev: true });
    let breaks = true;
    const env = await localHub(t, (request, response) => {
      request.url = request.url.replace('/some/model/resolve/main', '');
      if (!breaks || request.url !== '/tokenizer.json') return files(request, response);
      response.writeHead(200, { 'content-length': 100 }).write('{', () => response.destroy());
    });
    const args = ['What is the capital of France?', '--model', 'some/model'];
    args.push('--chain', JSON.stringify([temperature(0)]), '--max-tokens', '10');

    const broken = await generate(args, env);
    assert.equal(broken.status, 1);
    assert.match(broken.stderr, /Could not download .*tokenizer\.json/);
    const folder = join(env.XDG_CACHE_HOME, 'logit-sieve/models/some/model');
    assert.deepEqual(readdirSync(folder), ['config.json']);

    breaks = false;
    const { status, stdout, stderr } = await generate(args, env);
    assert.equal(status, 0, stderr);
    assert.match(stdout, /Paris/);
    assert.match(stderr, /100% onnx\/model\.onnx/);
    assert.doesNotMatch(stderr, /Exporting/);
  });

  test('names the cause of a bad argument', async (t) => {
    const env = await localHub(t, (request, response) => response.writeHead(404).end());
    const weightless = join(scratch, 'weightless');
    mkdirSync(weightless);
    for (const file of ['config.json', 'tokenizer.json', 'tokenizer_config.json']) {
      symlinkSync(join(model.folder, file), join(weightless, file));
    }
    const cases = [
      [['--chain', '[{type:1}]'], /--chain is not JSON/],
      [['--chain', '{"type":"minP"}'], /--chain .* must be a list/],
      [['--chain', '[{"type":"topQ"}]'], /--chain .*topQ/],
      [['--chain', '[{"type":"minP","p":2}]'], /--chain .*\bp\b.*2/],
      [['--seed', '1.5'], /--seed is '1.5'/],
      [['--max-tokens', '0'], /--max-tokens is 0/],
      [['--stop', ''], /--stop is empty/],
      [['--temperature', '1'], /Unknown option '--temperature'/],
      [[' '], /prompt is empty/],
      [['--model', './nowhere'], /neither a folder nor a hub id/],
      [['--model', 'no/model'], /'no\/model' is no folder, and no public model/],
      [['--model', scratch], /has no config\.json/],
      [['--model', weightless], /neither onnx\/model\.onnx nor model\.safetensors/],
    ];
    for (const [args, message] of cases) {
      const { status, stdout, stderr } = await generate(args, env);
      assert.deepEqual({ status, stdout }, { status: 1, stdout: '' }, args.join(' '));
      assert.match(stderr, message);
      assert.doesNotMatch(stderr, /^\s+at /m);
    }
  });
});
