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

test('a reply that runs wild is wrong', async () => {
  const { isRight } = await loadCheck('auto', []);
  const pieces = [...'9 {($\n', '1,', '1 ', '1+', 'x=', '**a', 'answer is ', '#### ', 'ten '];
  for (const piece of [...pieces, r`\boxed{`, r`\frac`, r`\alpha`, r`\(`]) {
    for (const reply of [piece.repeat(2000), r`\boxed{${piece.repeat(2000)}!}`, '1e999999']) {
      for (const answer of ['7', 'x/2']) assert.equal(await isRight(reply, { answer }), false);
    }
  }
});

test('an endless calculation is cut short, and the next reply is marked', async () => {
  const { isRight } = await loadCheck('auto', []);
  assert.equal(await isRight(r`\boxed{900000000!}`, { answer: '7' }), undefined);
  assert.equal(await isRight(r`\boxed{\sqrt{49}}`, { answer: '7' }), true);
});
