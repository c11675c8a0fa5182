// Our marks beside Math-Verify's. Each difference must have a reason here.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { loadCheck } from '../../tools/eval/checks.js';
import { mathVerifyMarks } from '../../tools/peers/math-verify.js';

const r = String.raw;
const { isRight } = await loadCheck('auto', []);

/**
 * @param {{ reply: string, answer: string, prompt?: string }[]} cases
 * @param {[reason: string, ours: boolean, replies: RegExp][]} reasons
 */
async function compare(t, cases, reasons) {
  const theirs = await mathVerifyMarks(cases.map(({ reply, answer }) => [reply, answer]));
  const marked = [];
  for (const one of cases) marked.push({ ...one, ours: await isRight(one.reply, one) });
  const differing = marked.filter(({ ours }, i) => ours !== theirs[i]);
  const reasonFor = ({ reply, ours }) =>
    reasons.find(([, mark, pattern]) => mark === ours && pattern.test(reply))?.[0];
  t.diagnostic(`${cases.length - differing.length} of ${cases.length} agree`);
  for (const [reason] of reasons) {
    const own = differing.filter((one) => reasonFor(one) === reason);
    for (const { reply } of own) t.diagnostic(`${reason}: ${JSON.stringify(reply.slice(-90))}`);
  }
  assert.deepEqual(
    differing.filter((one) => !reasonFor(one)),
    [],
  );
  return marked;
}

// SmolLM2-135M-Instruct wrote them, at temperature 0.7 and min-p 0.1, in at most 110 tokens.
const REAL = readFileSync(new URL('real-replies.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))
  .flatMap(({ replies, ...problem }) => replies.map((reply) => ({ ...problem, reply })));

// In every difference, Math-Verify passes a reply that ends with no answer.
test('replies of the real model', (t) =>
  compare(t, REAL, [
    [
      'its last word is to repeat the question',
      false,
      /^Simplify|^Expand|3 - 8 is the|2\(x \+ 1\)\$\.$/,
    ],
    ['it is cut off inside a calculation', false, /(?:[+=] *|\\frac\{3!\}\{3!\})$/],
  ]));

/** Each row's spellings are equal, and differ from those of the next row. */
const SPELLINGS = [
  ['41250', '41{,}250', r`41,\!250`, '41250.0'],
  ['250', r`\$250`, r`250 \text{ cm}`],
  ['-3', 'x = -3', r`-\frac{6}{2}`],
  ['3', r`\sqrt{9}`, r`\log_2 8`],
  [r`\frac{1}{2}`, '0.5', r`\dfrac12`, '1/2'],
  [r`\frac{\sqrt{2}}{2}`, r`\frac{1}{\sqrt2}`, r`\sqrt{\frac{1}{2}}`],
  [r`2\sqrt{2}`, r`\sqrt{8}`, '2^{3/2}'],
  [r`\frac{3\pi}{4}`, r`\frac{3}{4}\pi`, r`3\pi/4`],
  ['x + 1', '1 + x', r`\frac{2x + 2}{2}`],
  ['x^2 - 1', '(x - 1)(x + 1)', '-1 + x^{2}'],
  ['x^2 - 2x + 1', '(x - 1)^2', '(1 - x)^2'],
  ['(4, 9)', r`\left(4,9\right)`, '(a, b) = (4, 9)'],
  ['(9, 4)', '(3^2, 2^2)'],
  ['[0, 1)', r`\left[0, 1\right)`, r`x \in [0, 1)`],
  ['[0, 1]', r`\left[0,1\right]`],
  [r`(-\infty, 0) \cup (1, \infty)`, r`(1, \infty) \cup (-\infty, 0)`],
  ['-2, 1', '1, -2', r`\{-2, 1\}`],
  [r`1 \pm \sqrt{2}`, r`1 + \sqrt{2}, 1 - \sqrt{2}`],
  [r`x \geq 5`, r`5 \le x`],
  ['x > 5', '5 < x'],
  ['y = 2x + 1', 'y = 1 + 2x', '2x - y + 1 = 0'],
  ['3 + 4i', '4i + 3'],
  [r`\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}`, r`\begin{bmatrix}1&2\\3&4\end{bmatrix}`],
  [r`\begin{pmatrix} 1 & 3 \\ 2 & 4 \end{pmatrix}`],
];
const FRAMES = [
  (given) => r`After 2 steps we get $\boxed{${given}}$.`,
  (given) => r`First $\boxed{7}$. Then the final answer is $${given}$. I hope it is correct.`,
  (given) => `We add 6 and 7.\n\nThe answer is \\(${given}\\).`,
];

test('written answers: every right one passes, and no wrong one', async (t) => {
  const cases = SPELLINGS.flatMap((row, i) =>
    [row[0], (SPELLINGS[i + 1] ?? SPELLINGS[i - 1])[0]].flatMap((answer) =>
      row.flatMap((given) =>
        FRAMES.map((frame) => ({ reply: frame(given), answer, expected: answer === row[0] })),
      ),
    ),
  );
  const marked = await compare(t, cases, []);
  assert.deepEqual(
    marked.filter(({ ours, expected }) => ours !== expected),
    [],
  );
});
