// What the evaluation reads: problems, chains and options.
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { parseChains } from '../../tools/eval/chains.js';
import { defaultFolder, resultsFolder } from '../../tools/eval/folders.js';
import { readOptions } from '../../tools/eval/options.js';
import { parseProblems } from '../../tools/eval/problems.js';

const folder = mkdtempSync(join(tmpdir(), 'sieve-eval-'));
after(() => rmSync(folder, { recursive: true }));

function fileOf(content, name = 'problems.jsonl') {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const EXAMPLE = readFileSync(new URL('../../examples/problems.jsonl', import.meta.url), 'utf8');
const GOOD = '{"prompt": "a", "answer": 1}';

test("problems come with a prompt or in GSM8K's form", () => {
  const gsm8k = JSON.stringify({ question: 'b', answer: '2 * 600 = <<2*600=1200>>\n#### 1,200' });
  const problems = parseProblems(`${GOOD}\n\n${gsm8k}\n{"prompt": "c", "answer": " Paris"}`);
  assert.deepEqual(
    problems.map(({ place, prompt, answer }) => [place, prompt, answer]),
    [
      ['line 1', 'a', '1'],
      ['line 3', 'b', '1,200'],
      ['line 4', 'c', ' Paris'],
    ],
  );
});

test('a BOM, CRLF and blank lines change nothing', async () => {
  async function read(save) {
    const { problems, candidates, framing } = await readOptions([
      fileOf(save(EXAMPLE)),
      ...['--chains', fileOf(save('[\n[]\n]\n'), 'chains.json')],
    ]);
    return [problems.map(({ prompt, answer }) => [prompt, answer]), candidates, framing];
  }
  const clean = await read((text) => text);
  assert.equal(clean[0].length, 8);
  assert.deepEqual(await read((text) => `\uFEFF${text.replaceAll('\n', '\r\n \r\n')}`), clean);

  const template = fileOf('\uFEFFQ: {prompt}\r\nA: \r\n', 'template.txt');
  const { framing } = await readOptions([fileOf(GOOD), '--template', template]);
  assert.equal(framing.template, 'Q: {prompt}\nA: ');
});

test('a bad line is reported with its file and number', async () => {
  for (const [line, message] of [
    ['{"prompt": "a", "answer": 1', 'not JSON'],
    ['null', 'expected an object'],
    ['{"answer": 1}', 'expected an object'],
    ['{"prompt": " ", "answer": 1}', 'expected an object'],
    ['{"prompt": "a"}', '"answer" must be'],
    ['{"prompt": "a", "answer": [1]}', '"answer" must be'],
    ['{"prompt": "a", "answer": "so #### "}', '"answer" is empty'],
    ['{"prompt": "a", "answer": 12345678901234567890}', '"answer" is too large'],
  ]) {
    const reading = readOptions([fileOf(`${GOOD}\r\n\r\n${line}\r\n`)]);
    await assert.rejects(reading, new RegExp(`problems.jsonl: line 3: ${message}`));
  }
  await assert.rejects(readOptions([fileOf('\n')]), /no problems/);
  await assert.rejects(readOptions([fileOf(Buffer.from(EXAMPLE, 'latin1'))]), /utf-8/);
});

test('a list in place of a parameter makes a grid', () => {
  const grid = [
    { type: 'temperature', value: [0.7, 1] },
    { type: 'logitBias', ban: [3, 4] },
    { type: 'entroP', rule: ['logit', 'probability'] },
  ];
  const candidates = parseChains(JSON.stringify([[], grid]));
  assert.deepEqual(
    candidates.map(({ label }) => label),
    [
      'plain sampling',
      'temperature 0.7, logitBias ban=[3,4], entroP rule=logit',
      'temperature 0.7, logitBias ban=[3,4], entroP rule=probability',
      'temperature 1, logitBias ban=[3,4], entroP rule=logit',
      'temperature 1, logitBias ban=[3,4], entroP rule=probability',
    ],
  );
  const defaults = { type: 'entroP', d: 0.5, lower: 0.7, upper: 2, gap: 7 };
  assert.deepEqual(candidates[2].chain[2], { ...defaults, rule: 'probability' });
  assert.deepEqual(parseChains(JSON.stringify(grid)), candidates.slice(1));
});

test('bad options are named', async () => {
  const many = Array.from({ length: 101 }, (_, k) => k);
  const huge = JSON.stringify([
    { type: 'topK', k: many },
    { type: 'topK', k: many },
  ]);
  for (const [args, message] of [
    [['--chains', '[[], [{"type":"minP","p":[0.1, 2]}]]'], /--chains: chain 2: .*p must be .* 2/],
    [['--chains', '[[{"type":"minP","p":[]}]]'], /list for p is empty/],
    [['--chains', '[[{"type":"minp"}]]'], /minp/],
    [['--chains', '[[], {"type":"minP"}]'], /chain 2: chain must be an array/],
    [['--chains', '{"type":"minP"}'], /expected a list/],
    [['--chains', '[[{type:1}]]'], /not JSON/],
    [['--chains', huge], /more than 10000 chains/],
    [['--n', '0'], /--n has '0'/],
    [['--seed', '1.5'], /--seed has '1.5'/],
    [['--k', '1,20'], /pass@20 needs --n 20/],
    [['--exact', '--n', '4'], /--n has no meaning with --exact/],
    [['--check', 'nearly'], /--check is 'nearly'/],
    [['--check-timeout', '5'], /--check-timeout has no meaning unless/],
    [['--spacing', 'even'], /--spacing has no meaning without --tries/],
    [['--tries', '--spacing', 'even,odd'], /--spacing has 'odd'/],
    [['--tries', '--exact', '--k', '65537'], /at most 65536/],
    [['--template', fileOf('Q:', 'template.txt')], /has no {prompt}/],
    [['second.jsonl'], /one file of problems/],
  ]) {
    await assert.rejects(readOptions([fileOf(GOOD), ...args]), message);
  }
});

test('the last of a repeated value counts, with a word', async () => {
  const { sampling, notes } = await readOptions([fileOf(GOOD), '--n', '4', '--n=8']);
  assert.deepEqual([sampling.n, notes], [8, ["--n takes one value, so '8' replaces '4'"]]);
});

test('repeated lists add up', async () => {
  const {
    chains: candidates,
    framing,
    ks,
  } = await readOptions([
    fileOf(GOOD),
    ...['--chains', '[[]]', '--chains', fileOf('[{"type":"topK","k":[1,2]}]', 'chains.json')],
    ...['--stop', '\\n', '--stop', 'Q:', '--k', '4', '--k', '1, 2'],
  ]);
  const labels = candidates.map(({ label }) => label);
  assert.deepEqual(labels, ['plain sampling', 'topK 1', 'topK 2']);
  assert.deepEqual(
    [framing.stops, ks],
    [
      ['\n', 'Q:'],
      [1, 2, 4],
    ],
  );
});

test("problems come in MATH's forms, and as a JSON array", () => {
  const items = [
    { problem: 'a', level: 'Level 1', solution: 'So $x=\\boxed{\\frac{1}{2}}$.' },
    { problem: 'b', solution: 'It is $\\boxed{1}$ or $\\boxed{2}$.', answer: '1, 2' },
    { problem: 'c', solution: 'We get $\\boxed 9$.' },
  ];
  const expected = [
    ['a', '\\frac{1}{2}'],
    ['b', '1, 2'],
    ['c', '9'],
  ];
  const lines = items.map((item) => JSON.stringify(item)).join('\n');
  for (const text of [lines, JSON.stringify(items), `\n${JSON.stringify(items, null, 2)}\n`]) {
    assert.deepEqual(
      parseProblems(text).map(({ prompt, answer }) => [prompt, answer]),
      expected,
    );
  }
  assert.throws(() => parseProblems(`[${GOOD}, {"prompt": "b"}]`), /item 2: "answer" must be/);
  assert.throws(() => parseProblems('[]'), /no problems/);
});

test('by default each answer is checked by its own kind', async () => {
  assert.equal((await readOptions([fileOf(EXAMPLE)])).sampling.check.name, 'numeric');
  const answers = [7, '50%', 'Route 66', '\\sqrt{2}'];
  const mixed = fileOf(JSON.stringify(answers.map((answer) => ({ prompt: 'a', answer }))));
  const { problems, sampling } = await readOptions([mixed]);
  const mark = (replies) =>
    Promise.all(replies.map((reply, i) => sampling.check.isRight(reply, problems[i])));
  const right = ['So it is 7.', 'About 50%.', 'Route 66\n', 'So \\boxed{\\sqrt2}.'];
  assert.deepEqual(await mark(right), [true, true, true, true]);
  assert.deepEqual(await mark(['8', '5%', '66', '\\boxed{2}']), [false, false, false, false]);
  await assert.rejects(readOptions([mixed, '--check', 'numeric']), /item 3: .*'Route 66'/);
});

test('files of one name keep results of their own', (t) => {
  const before = process.cwd();
  t.after(() => process.chdir(before));
  process.chdir(folder);
  function save(results) {
    const out = resultsFolder(results);
    mkdirSync(out, { recursive: true });
    writeFileSync(join(out, 'results.json'), JSON.stringify(results));
    return out;
  }
  const [gsm8k, math, other] = ['gsm8k', 'math', 'old/math'].map((name) => ({
    file: `${name}/test.jsonl`,
    problems: [{ prompt: name }],
  }));
  const shared = join('build', 'eval', 'test');
  assert.equal(defaultFolder(math.file), shared);
  const folders = [gsm8k, math, other].map(save);
  assert.equal(folders[0], shared);
  assert.equal(new Set(folders).size, 3);
  assert.deepEqual([other, math, gsm8k].map(save), folders.toReversed());

  writeFileSync(join(shared, 'results.json'), JSON.stringify({ problems: gsm8k.problems }));
  assert.deepEqual([math, gsm8k].map(save), [folders[1], shared], 'results that name no file');
});
