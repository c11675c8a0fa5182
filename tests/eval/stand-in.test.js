// Both modes of the evaluation, on a model whose probabilities are known.
import assert from 'node:assert/strict';
import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { parseHTML } from 'linkedom';
import { createSampler } from 'logit-sieve';
import { evaluate } from '../../tools/eval/evaluate.js';
import { openJournal } from '../../tools/eval/journal.js';
import { readOptions } from '../../tools/eval/options.js';
import { resultChart, resultTables } from '../../tools/eval/report.js';

const END = '\0';
/** By the reply so far. A prompt that holds a "!" swaps the digits 1 and 2. */
const NEXT = {
  '': { 1: 0.5, 2: 0.3, 3: 0.2 },
  1: { 2: 0.6, '\n': 0.3, [END]: 0.1 },
  2: { '\n': 0.75, 1: 0.25 },
  3: { 3: 1 },
  33: { 3: 1 },
  333: { 3: 1 },
};
const ENDINGS = { '\n': 0.9, [END]: 0.1 };

const encode = (text) => [...text].map((character) => character.charCodeAt(0));
const decode = (ids) => String.fromCharCode(...ids);

function logitsAfter(ids) {
  const [prompt, reply = ''] = decode(ids).split('=');
  const swap = (text) =>
    prompt.includes('!') ? text.replace(/[12]/g, (digit) => 3 - digit) : text;
  const row = new Float32Array(128).fill(-Infinity);
  for (const [token, p] of Object.entries(NEXT[swap(reply)] ?? ENDINGS)) {
    row[encode(swap(token))[0]] = Math.log(p);
  }
  return row;
}

/** A token is a character, and the cache is the text itself. */
function standIn() {
  const batchOf = (rows) => ({
    logits: rows.map(logitsAfter),
    length: rows[0].length,
    cache: { ids: { data: Float32Array.from(rows.flat()), dims: [rows.length, rows[0].length] } },
  });
  const rowOf = ({ cache, length }, i) => cache.ids.data.subarray(i * length, (i + 1) * length);
  const model = {
    version: 'stand-in',
    vocabSize: 128,
    tokenCount: 128,
    contextLength: 1000,
    stopIds: encode(END),
    tokenizer: { encode, decode },
    chatIds: (message, reply) => encode(`<user>${message}=${reply}`),
    tokensRead: 0,
    async start(ids) {
      model.tokensRead += ids.length;
      return batchOf([ids]);
    },
    async step(batch, tokens) {
      model.tokensRead += tokens.length;
      return batchOf(tokens.map((token, i) => [...rowOf(batch, i), token]));
    },
    async extend(batch, ids) {
      model.tokensRead += ids.length;
      const upTo = (end) => [...rowOf(batch, 0), ...ids.slice(0, end)];
      const positions = ids.map((_, i) => logitsAfter(upTo(i + 1)));
      return { ...batchOf([upTo(ids.length)]), positions };
    },
  };
  return model;
}

const folder = mkdtempSync(join(tmpdir(), 'sieve-eval-'));
after(() => rmSync(folder, { recursive: true }));
let files = 0;
const newPath = () => join(folder, `${files++}.jsonl`);

const PROBLEMS = [
  { prompt: 'a', answer: 12 },
  { prompt: 'b', answer: 2 },
  { prompt: 'c!', answer: 2 },
];
const PLAIN = [];
const GREEDY = [{ type: 'temperature', value: 0 }];
const TOP_2 = [{ type: 'topK', k: 2 }];
const CHAINS = [PLAIN, GREEDY, TOP_2];
/** Worked out from NEXT, for answers that a new line ends. */
const CHANCES = [
  [0.5 * 0.6 * 0.9, 0.3 * 0.75, 0.5 * 0.3],
  [1, 0, 0],
  [(5 / 8) * (2 / 3) * 0.9, (3 / 8) * 0.75, (5 / 8) * (1 / 3)],
];

async function run(args, { problems = PROBLEMS, chains = CHAINS, ...means } = {}) {
  const { journal = newPath(), model = standIn(), onProgress } = means;
  const file = newPath();
  writeFileSync(file, problems.map((problem) => JSON.stringify(problem)).join('\n'));
  const options = await readOptions([file, '--chains', JSON.stringify(chains), ...args]);
  return evaluate(options, { model, journal: openJournal(journal), onProgress });
}

function assertClose(actual, expected) {
  assert.equal(actual.length, expected.length);
  const far = actual.some((value, i) => !(Math.abs(value - expected[i]) < 1e-6));
  assert.ok(!far, `${actual} is not ${expected}`);
}

const EXACT = ['--exact', '--stop', '\\n'];
const SAMPLED = ['--stop', '\\n', '--max-tokens', '4'];

test('the exact mode multiplies the probabilities of the answer and its terminator', async () => {
  const { format, mode, ks, chains } = await run([...EXACT, '--k', '7,1']);
  assert.deepEqual([format, mode, ks], [1, 'exact', [1, 7]]);
  chains.forEach(({ q, passAtK }, i) => {
    assertClose(q, CHANCES[i]);
    const mean = (k) => CHANCES[i].reduce((sum, chance) => sum + 1 - (1 - chance) ** k, 0) / 3;
    assertClose(passAtK, [mean(1), mean(7)]);
  });
  const gains = chains[2].passAtK.map((value, i) => value - chains[0].passAtK[i]);
  assertClose(chains[2].difference.passAtK, gains);
});

test("without --stop, any of the model's stop tokens is the terminator", async () => {
  const one = await run(['--exact']);
  assertClose(one.chains[0].q, [0.5 * 0.6 * 0.1, 0, 0.5 * 0.1]);
  const two = await run(['--exact'], { model: { ...standIn(), stopIds: encode(`${END}\n`) } });
  assertClose(two.chains[0].q, [0.5 * 0.6, 0.3 * 0.75, 0.5 * 0.4]);
  await assert.rejects(run(['--exact'], { model: { ...standIn(), stopIds: [] } }), /--stop/);
});

test("the exact mode gives filter's probabilities for stages with history and state", async () => {
  const chains = [
    [{ type: 'penalties', presence: 1 }],
    [{ type: 'penalties', presence: 1, scope: 'reply' }],
    [{ type: 'adaptiveP', target: 0.3, decay: 0.2 }],
    [{ type: 'mirostat', tau: 0.6, eta: 1 }],
  ];
  const problems = ['say 2', 'say 1'].map((prompt) => ({ prompt, answer: 12 }));
  const results = await run(EXACT, { problems, chains });
  for (const [i, chain] of chains.entries()) {
    const expected = [];
    for (const { prompt } of problems) {
      const sampler = await createSampler({ chain });
      const ids = encode(`<user>${prompt}=`);
      sampler.accept(ids, { prompt: true });
      let chance = 1;
      for (const token of encode('12\n')) {
        const survivors = sampler.filter(logitsAfter(ids));
        chance *= survivors.probs[survivors.ids.indexOf(token)] ?? 0;
        sampler.commit(token);
        ids.push(token);
      }
      expected.push(chance);
    }
    assertClose(results.chains[i].q, expected);
  }
  assert.notDeepEqual(results.chains[0].q, results.chains[1].q);
});

test('what prompts share is read once, whatever the number of chains', async () => {
  const template = newPath();
  writeFileSync(template, `${'x'.repeat(300)}{prompt}${'y'.repeat(300)}=\n`);
  const model = standIn();
  const { chains } = await run([...EXACT, '--raw', '--template', template], { model });
  assertClose(chains[0].q, CHANCES[0]);
  assert.equal(model.tokensRead, 300 + 3 * 301 + 'a12b2c!2'.length);
});

test('prompts that share nothing, and a lone prompt, are scored alike', async () => {
  const problems = PROBLEMS.map(({ prompt, answer }) => ({ prompt: `${prompt}=`, answer }));
  assertClose((await run([...EXACT, '--raw'], { problems })).chains[0].q, CHANCES[0]);
  const alone = await run(EXACT, { problems: PROBLEMS.slice(0, 1) });
  assertClose(alone.chains[0].q, CHANCES[0].slice(0, 1));
});

test('sampled counts follow the known chances, with either terminator', async () => {
  const n = 2000;
  const { chains } = await run([...SAMPLED, '--n', `${n}`, '--batch', '300']);
  const chances = [
    [0.5 * 0.6, 0.3 * 0.75, 0.5 * 0.4],
    [1, 0, 0],
    [(5 / 8) * (2 / 3), (3 / 8) * 0.75, (5 / 8) * (1 / 3)],
  ];
  const assertLikely = (count, draws, q) =>
    assert.ok(Math.abs(count - draws * q) <= 4 * Math.sqrt(draws * q * (1 - q)), `${count}, ${q}`);
  chains.forEach(({ right, passAtK }, i) => {
    right.forEach((count, p) => assertLikely(count, n, chances[i][p]));
    assertClose([passAtK[0]], [(right[0] + right[1] + right[2]) / (3 * n)]);
    assertClose([passAtK.at(-1)], [right.filter(Boolean).length / 3]);
  });
  assertLikely(chains[0].unfinished, 3 * n, 0.2);
  assert.equal(chains[2].unfinished, 0);
});

test('the seed decides the replies; the batch size and the other chains do not', async () => {
  const right = async (args, chains = [PLAIN]) =>
    (await run([...SAMPLED, '--n', '200', ...args], { chains })).chains.at(-1).right;
  const expected = await right([]);
  assert.deepEqual(await right(['--batch', '7'], [TOP_2, PLAIN]), expected);
  assert.notDeepEqual(await right(['--seed', '1']), expected);
});

test('the sampled mode takes XTC, which the exact mode refuses', async () => {
  const chains = [[{ type: 'xtc', probability: 1, threshold: 0.25 }]];
  await assert.rejects(run(EXACT, { chains }), /cannot score xtc/);
  const problems = [{ prompt: 'a', answer: 12 }];
  assert.deepEqual((await run(SAMPLED, { chains, problems })).chains[0].right, [0]);
});

for (const [mode, args, stopAt] of [
  ['exact', EXACT, 2],
  ['sampled', [...SAMPLED, '--n', '40'], 56],
]) {
  test(`an interrupted ${mode} run resumes with nothing lost`, async () => {
    const journal = newPath();
    const interrupt = (done) => assert.ok(done < stopAt, 'interrupted');
    await assert.rejects(run(args, { journal, onProgress: interrupt }), /interrupted/);
    appendFileSync(journal, '{"format":1,"key":"torn');

    const progress = [];
    const resumed = await run(args, { journal, onProgress: (done) => progress.push(done) });
    assert.equal(progress[0], stopAt);
    assert.deepEqual(resumed, await run(args));

    const model = standIn();
    assert.deepEqual(await run(args, { journal, model }), resumed);
    assert.equal(model.tokensRead, 0);
  });
}

test('a journal serves a larger n, and no other seed, limit or model', async () => {
  const journal = newPath();
  await run([...SAMPLED, '--n', '10'], { journal });
  const before = readFileSync(journal, 'utf8');
  async function found(args, model) {
    const progress = [];
    const onProgress = (done) => progress.push(done);
    const results = await run([...SAMPLED, ...args], { journal, model, onProgress });
    assert.deepEqual(results, await run([...SAMPLED, ...args]));
    return progress[0];
  }
  assert.equal(await found(['--n', '25']), 90);
  assert.equal(await found(['--n', '5']), 45);
  assert.equal(await found(['--seed', '2']), 0);
  assert.equal(await found(['--max-tokens', '2']), 0);
  assert.equal(await found([], { ...standIn(), version: 'retrained' }), 0);
  assert.ok(readFileSync(journal, 'utf8').startsWith(before));
});

test("the user's check sees the problem's own fields, and its failure names the line", async () => {
  const check = join(folder, 'check.mjs');
  writeFileSync(check, 'export default async (reply, { among }) => among.includes(reply);');
  const problems = [{ prompt: 'a', answer: 'any', among: ['7', '12'] }, PROBLEMS[1]];
  const args = [...SAMPLED, '--check', check];
  const { chains } = await run(args, { problems: problems.slice(0, 1), chains: [GREEDY] });
  assert.deepEqual(chains[0].right, [16]);
  await assert.rejects(run(args, { problems }), /check.mjs failed on line 2's problem/);
});

test('a problem too long for the model is named before any work', async () => {
  const model = standIn();
  const problems = [PROBLEMS[0], { prompt: 'x'.repeat(1000), answer: 1 }];
  await assert.rejects(run(SAMPLED, { problems, model }), /line 2: .* the model takes 1000/);
  assert.equal(model.tokensRead, 0);
});

test('the table and the chart show the results', async () => {
  const results = await run(EXACT);
  const tables = resultTables(results, [1, 10]);
  assert.match(tables, /\| plain sampling \| 21\.5 \[15\.0, 27\.0\] +\| 89\.4 /);
  assert.match(tables, /\| topK 2 +\| \+7\.3 \[5\.6, 10\.5\] /);

  const lines = (svg) => parseHTML(svg).document.querySelectorAll('[aria-label=line] path').length;
  const svg = resultChart(results, '<b>&');
  assert.equal(lines(svg), 3);
  assert.match(svg, />&lt;b&gt;&amp;</);
  assert.match(svg, /^<svg [^>]*xmlns="http:\/\/www.w3.org\/2000\/svg"/);

  const grid = [[{ type: 'temperature', value: Array.from({ length: 14 }, (_, i) => i / 4) }]];
  const crowded = resultChart(await run(EXACT, { chains: grid }), 'grid');
  assert.equal(lines(crowded), 10);
  assert.match(crowded, /10 of 14 chains/);
});
