// What the evaluation reads: problems, chains, options and replies.
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { parseChains } from '../../tools/eval/chains.js';
import { CHECKS } from '../../tools/eval/checks.js';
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
    problems.map(({ line, prompt, answer }) => [line, prompt, answer]),
    [
      [1, 'a', '1'],
      [3, 'b', '1,200'],
      [4, 'c', ' Paris'],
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
    [['--check', fileOf('export const x = 1;', 'check.mjs')], /must export a function/],
    [['--template', fileOf('Q:', 'template.txt')], /has no {prompt}/],
    [['second.jsonl'], /one file of problems/],
  ]) {
    await assert.rejects(readOptions([fileOf(GOOD), ...args]), message);
  }
});

test('the check is numeric only where every answer is a number', async () => {
  assert.equal((await readOptions([fileOf(EXAMPLE)])).sampling.check.name, 'numeric');
  const mixed = fileOf(`${GOOD}\n{"prompt": "b", "answer": "Route 66"}`);
  assert.equal((await readOptions([mixed])).sampling.check.name, 'exact');
  await assert.rejects(readOptions([mixed, '--check', 'numeric']), /line 2: .*'Route 66'/);
});

const VERDICTS = {
  exact: [
    [' Paris\n', 'Paris', true],
    ['paris', 'Paris', false],
    ['Paris.', 'Paris', false],
  ],
  numeric: [
    ['3 + 4 = 7.', '7', true],
    ['7, or maybe 8', '7', false],
    ['It costs $1,200.00', '1200', true],
    ['1200', '1,200', true],
    ['1,2,3', '3', true],
    ['12,3456', '3456', true],
    ['#### 18\nQuestion 2', '18', true],
    ['#### Step 1\nSo 18', '18', true],
    ['x = -$5', '-5', true],
    ['−5', '5', false],
    ['pages 3-5', '5', true],
    ['-0.0', '0', true],
    ['.5', '1/2', true],
    ['1/2', '2', false],
    ['wait...5', '5', true],
    ['0/0', '0', false],
    ['12345678901234567891', '12345678901234567890', false],
    ['none', '0', false],
  ],
  boxed: [
    ['so \\boxed{\\frac{1}{2}} it is {x}', '\\frac{1} {2}', true],
    ['\\boxed{3}, no: \\boxed{4}', '4', true],
    ['\\boxed{3}, no: \\boxed{4}', '3', false],
    ['\\boxed{1,000.0}', 'Hence \\boxed{1000}.', true],
    ['\\boxed{\\{1\\right.}', '\\{1\\right.', true],
    ['\\boxed{4', '4', false],
    ['4', '4', false],
  ],
};

for (const [name, cases] of Object.entries(VERDICTS)) {
  test(`the ${name} check`, () => {
    for (const [reply, answer, right] of cases) {
      assert.equal(CHECKS[name](reply, { answer }), right, `${reply} for ${answer}`);
    }
  });
}
