// Answers as models write them. Each case is a reply, answers that it gives, and answers that it
// does not.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CHECKS } from '../../tools/eval/checks.js';

const r = String.raw;

const CASES = {
  'exact: white space and Unicode forms': [
    [' Paris\n', ['Paris'], ['paris', 'Paris.']],
    ['Zoe\u0308', ['Zo\u00eb'], ['Zoe']],
  ],

  'numeric: spellings': [
    ['It costs $1,200.00', ['1200', '1,200', '$1200', '2400/2'], ['200', '1.2']],
    [r`$\boxed{1{,}200}$`, ['1200'], ['200', '1']],
    [r`So \(1,\!200\) in all`, ['1200'], ['200']],
    [r`$1\,200\,000$`, ['1200000'], ['0']],
    ['1\u202f200', ['1200'], ['200']],
    ['1,2,3', ['3'], ['123']],
    ['12,3456', ['3456'], []],
    ['x = -$5', ['-5'], ['5']],
    [r`-\$5`, ['-5'], ['5']],
    [r`\$-5`, ['-5'], ['5']],
    ['−5', ['-5'], ['5']],
    ['It fell to –5', ['-5'], ['5']],
    ['pages 3-5', ['5'], ['-5']],
    ['pages 3–5', ['5'], ['-5']],
    ['Total:\n- 5 apples', ['5'], ['-5']],
    ['-0.0', ['0'], []],
    ['.5', ['1/2', r`\frac{1}{2}`], ['5']],
    ['wait...5', ['5'], ['0.5']],
    ['1/2', ['0.5'], ['2', '1']],
    [r`\frac{1}{2}`, ['0.5', '1/2'], ['2', '1']],
    [r`$\dfrac12$`, ['0.5'], ['12']],
    [r`$-\tfrac{3}{4}$`, ['-0.75', r`\frac{-3}{4}`], ['0.75']],
    [r`2\frac{1}{2} cups`, ['2.5'], ['0.5', '1']],
    ['-2 1/2', ['-2.5'], ['0.5']],
    ['1½ hours', ['1.5'], ['1', '11/2']],
    ['0/0', [], ['0']],
    ['1.2e3', ['1200'], ['3']],
    [r`$1.5 \times 10^{-3}$ m`, ['0.0015', '1.5e-3'], ['-3', '10']],
    ['3 × 10⁸', ['300000000'], ['8']],
    ['$2.5 million', ['2500000'], ['2.5']],
    ['１８', ['18'], []],
    ['That is 50%.', ['50', '50%', r`50\%`, '0.5'], ['5000', '0.5%']],
    ['0.5', ['50%'], ['5%']],
    ['18 cm^2', ['18'], ['2']],
    [r`18 \text{ m}^{2}`, ['18', '18 m²'], ['2']],
    [r`90^\circ`, ['90', '90°', '90 degrees'], []],
    ['There are seven days in one week.', ['7'], ['1']],
    ['One hundred and twenty-one.', ['121'], ['21', '100']],
    ['One.', ['1'], []],
    ['No one knows.', [], ['1', '0']],
    ['12345678901234567891', ['12345678901234567891'], ['12345678901234567890']],
  ],

  'numeric: digits that are part of more': [
    [r`\sqrt{2}`, [], ['2']],
    ['√2', [], ['2']],
    [r`It is $2\pi$`, [], ['2']],
    ['5^2', [], ['5', '2']],
    ['x²', [], ['2']],
    [r`\frac{x}{2}`, [], ['2']],
    [r`\frac{\sqrt{3}}{2}`, [], ['2', '3']],
    ['at 10:30', [], ['30', '10']],
    [r`\boxed{2\sqrt{3}}`, [], ['2', '3']],
    [r`\boxed{2x}`, [], ['2']],
    [r`\boxed{2, 100}`, [], ['2100', '2', '100']],
    [r`\boxed{x = 1, x = 2}`, [], ['1', '2']],
    [r`\boxed{x > 5}`, [], ['5']],
  ],

  'numeric: where the answer stands': [
    ['3 + 4 = 7.', ['7'], ['3']],
    ['7, or maybe 8', ['8'], ['7']],
    [r`The answer is \boxed{18} dollars for 3 days.`, ['18'], ['3']],
    [r`\boxed{\textbf{\$18}} in 3 days`, ['18'], ['3']],
    [r`\boxed{x = 18} after 3 steps`, ['18'], ['3']],
    [r`\boxed{18}, put in \boxed{} as in rule 3`, ['18'], ['3']],
    ['#### 18\nQuestion 2', ['18'], ['2']],
    ['#### 18\nQ: And 2 more?\n#### 20', ['18'], ['20']],
    ['#### $18 for 3 days', ['18'], ['3']],
    ['#### Step 1\nSo 18', ['18'], ['1']],
    ['#### 1. Eggs left\n16 - 7 = 9\n#### 18', ['18'], ['1']],
    ['#### **1) eggs left**\n9\n#### 2 Money made\n9 * 2 = 18', ['18'], ['1', '2']],
    ['#### 1.\n16 - 7 = 9\n#### 18', ['18'], ['1']],
    ['The answer is 18 dollars for 3 days.', ['18'], ['3']],
    ['**Final Answer:**\n$18.50 over 3 days', ['18.5'], ['3']],
    ['The answer is 3 + 4 = 7. That took 2 steps.', ['7'], ['3', '2']],
    ['The answer is 7, because 10 - 7 = 3.', ['7'], ['3']],
    ['The answer is 7. No, wait: the answer is 8.', ['8'], ['7']],
    ['The answer is not 7. It is 8.', ['8'], ['7']],
    ['The answer is 7 or 8.', [], ['7', '8']],
    ['The answer is found in 2 steps.\n3 + 4 = 7', ['7'], ['2']],
    ['Answer: First take 3 apples and add 4. That makes 7.', ['7'], ['3']],
    ['Answer: 3 apples and 4 more.\nThat makes 3 + 4 = 7.', ['7'], ['3']],
    ['The answer is:\n\n1. Add 3 and 4.\n2. That makes 7.', ['7'], ['1']],
    ['Answer: Janet makes $18 in a day.', ['18'], []],
    ['She makes **$18** in 3 days.', ['18'], ['3']],
    ['**Step 3:** that makes 18', ['18'], ['3']],
    ['So **9** * 2 = 18', ['18'], ['9']],
  ],

  'boxed: finding the box': [
    [r`so \boxed{\frac{1}{2}} it is {x}`, [r`\frac{1} {2}`], []],
    [r`\boxed{3}, no: \boxed{4}`, ['4'], ['3']],
    [r`\boxed{1,000.0}`, [r`Hence \boxed{1000}.`], []],
    [r`\boxed{\{1\right.}`, [r`\{1\right.`], []],
    [r`\fbox{4}`, ['4'], []],
    [r`$\boxed 4$`, ['4'], []],
    [r`\boxed{4`, [], ['4']],
    ['4', [], ['4']],
  ],

  'boxed: numbers and units': [
    [r`\boxed{\dfrac{1}{2}}`, [r`\frac{1}{2}`, r`\frac12`, '0.5', '$1/2$'], [r`\frac{1}{3}`]],
    [r`\boxed{5 \text{ cm}}`, ['5', r`5\,\mathrm{cm}`], ['50']],
    [r`\boxed{5\text{m}^2}`, ['5'], ['25']],
    [r`\boxed{3 \text{ times}}`, ['3'], []],
    [r`\boxed{50\%}`, ['50', '50%', '0.5'], ['5']],
    [r`\boxed{\$1{,}200.50}`, ['1200.5'], []],
    [r`\boxed{90^{\circ}}`, ['90', r`90^\circ`], []],
    [r`\boxed{0.33}`, [], [r`\frac{1}{3}`]],
    [r`\boxed{5x}`, ['5 x'], ['5', '5y']],
    [r`\boxed{2ab}`, ['2 ab', '2ab'], ['2', '2ac']],
    [r`\boxed{5i}`, [], ['5']],
    [r`\boxed{5!}`, [], ['5']],
    [r`\boxed{4 \text{ p.m.}}`, [], [r`4 \text{ a.m.}`]],
    [r`\boxed{101_2}`, ['101_{2}'], ['101']],
  ],

  'boxed: expressions and words': [
    [r`\boxed{\displaystyle\frac{\sqrt3}{2}}`, [r`\dfrac{\sqrt{3}}{2}`, r`\sqrt{3}/2`], ['2']],
    [r`\boxed{\frac{-\pi}{4}}`, [r`-\frac\pi4`, '-π/4'], [r`\frac{\pi}{4}`]],
    [r`\boxed{2\cdot\sqrt{3}}`, ['2√3'], [r`3\sqrt{2}`]],
    [r`\boxed{x^{2} + 1}`, ['x^2+1', 'x² + 1'], ['x^{2+1}', 'x^2-1']],
    [r`\boxed{x^{10}}`, [], ['x^1 0']],
    [r`\boxed{12\pi \text{ cm}^2}`, [r`12\pi`], ['12']],
    [r`\boxed{\frac{x^{2}}2}`, [r`\frac{x^2}{2}`], []],
    [r`\boxed{\cot(x)}`, [r`\cot x`], [r`\cos x`]],
    [r`\boxed{x = 5}`, ['5', 'x=5'], ['y = 5']],
    [r`\boxed{2x = 5}`, [], ['5']],
    [r`\boxed{\textbf{(B)}}`, ['B', r`\text{(B)}`], ['C', 'b']],
    [r`\boxed{\text{Even}}`, ['even'], ['odd']],
  ],

  'boxed: lists': [
    [r`\boxed{2, 100}`, ['100, 2', r`\{2, 100\}`], ['2100', '2,100', '(2, 100)']],
    [r`\boxed{2,\ 100}`, ['2, 100'], ['2100']],
    [r`\boxed{(2,100)}`, ['(2, 100)'], ['2100', '(100, 2)', '[2, 100)']],
    [r`\boxed{\left( 3, \tfrac{1}{2} \right]}`, ['(3,0.5]'], ['(3,0.5)']],
    [r`\boxed{(-\infty, 2) \cup (3, \infty)}`, [r`(-∞,2)\cup(3,∞)`], [r`(-∞,2]\cup(3,∞)`]],
    [r`\boxed{x = 1 \text{ or } x = -2}`, ['-2, 1'], ['1', '-2', '1, 2']],
    [r`\boxed{[-2, 7]}`, [r`x \in [-2,7]`], [r`x \in (-2,7)`]],
    [r`\boxed{1, 1, 2}`, [], ['1, 2, 2', '1, 2']],
    [
      r`\boxed{\begin{pmatrix} 1 \\ 23 \end{pmatrix}}`,
      [r`\begin{pmatrix}1\\23\end{pmatrix}`],
      [r`\begin{pmatrix}12\\3\end{pmatrix}`],
    ],
  ],
};

for (const [title, cases] of Object.entries(CASES)) {
  test(title, () => {
    const check = CHECKS[title.split(':')[0]];
    const mistakes = cases.flatMap(([reply, right, wrong]) =>
      [...right, ...wrong]
        .filter((answer) => check(reply, { answer }) !== right.includes(answer))
        .map((answer) => `${reply} is taken as ${right.includes(answer) ? 'not ' : ''}${answer}`),
    );
    assert.deepEqual(mistakes, []);
  });
}

test('a reply that runs wild is marked, and is wrong', () => {
  const pieces = [
    '9',
    '1,',
    '1 ',
    ' ',
    '{',
    r`\boxed{`,
    r`\frac`,
    r`\alpha`,
    '**a',
    'answer is ',
    '#### ',
    'ten ',
  ];
  for (const piece of pieces) {
    for (const reply of [piece.repeat(2000), r`\boxed{${piece.repeat(2000)}!}`, '1e999999']) {
      for (const answer of ['7', 'x/2']) assert.equal(CHECKS.auto(reply, { answer }), false);
    }
  }
});
