import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadCheck } from '../../tools/eval/checks.js';
import { CASES } from './marking-cases.js';

const r = String.raw;

for (const [title, cases] of Object.entries(CASES)) {
  test(title, async () => {
    const { isRight } = await loadCheck(title.split(':')[0], []);
    const mistakes = [];
    for (const [reply, right, wrong] of cases) {
      for (const answer of [...right, ...wrong]) {
        const mark = await isRight(reply, { answer });
        if (mark !== right.includes(answer)) mistakes.push(`${reply} for ${answer}: ${mark}`);
      }
    }
    assert.deepEqual(mistakes, []);
  });
}

test('a reply that only repeats the question is wrong, though it is equal', async () => {
  const { isRight } = await loadCheck('auto', []);
  for (const [prompt, answer, echo, right] of [
    ['Simplify $2x + 3x$.', '5x', r`\boxed{2x+3x}`, r`\boxed{x \cdot 5}`],
    ['Expand 2(x + 1).', '2x + 2', 'It is $2(x + 1)$.', '$2(x + 1) = 2 + 2x$'],
    [r`Reduce $\frac{2}{4}$.`, '1/2', 'We get 2/4.', r`$\frac{2}{4} = 0.5$`],
    ['What is 2^{10}?', '1024', r`\boxed{2^{10}}`, r`\boxed{2^{10} = 1024}`],
    [r`Simplify $\frac{(1+x)^2}{1+x}$.`, 'x + 1', r`\boxed{\frac{(1+x)^2}{1+x}}`, r`\boxed{1+x}`],
    ['Which is more, 3/4 or 0.5?', r`\frac{3}{4}`, '0.5', '3/4'],
  ]) {
    const marks = [
      await isRight(echo, { prompt, answer }),
      await isRight(right, { prompt, answer }),
    ];
    assert.deepEqual(marks, [false, true], prompt);
  }
});

test('a reply that runs wild is wrong', async () => {
  const { isRight } = await loadCheck('auto', []);
  const pieces = [...'9 {($\n', '1,', '1 ', '1+', 'x=', '**a', 'answer is ', '#### ', 'ten '];
  for (const piece of [...pieces, r`\boxed{`, r`\frac`, r`\alpha`, r`\(`]) {
    for (const reply of [piece.repeat(500), r`\boxed{${piece.repeat(500)}!}`]) {
      for (const answer of ['7', 'x/2']) assert.ok(!(await isRight(reply, { answer })));
    }
  }
});

test('an endless calculation is cut short, and the next reply is marked', async () => {
  const { isRight } = await loadCheck('auto', []);
  assert.equal(await isRight(r`\boxed{900000000!}`, { answer: '7' }), undefined);
  assert.equal(await isRight(r`\boxed{\sqrt{49}}`, { answer: '7' }), true);
});
