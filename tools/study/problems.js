// The study's problems: arithmetic and word problems with whole answers, from easy to too hard.
import { randomInt, randomLcg } from 'd3';

/** @typedef {(low: number, high: number) => number} Between both ends included */
/** @typedef {(between: Between) => [question: string, answer: number]} Family */

/** What every prompt starts with. */
export const EXAMPLES = [
  ['What is 14 + 23?', 37],
  ['Nina has 9 shells and gives away 4. How many shells does she have left?', 5],
  ['What is 13 * 6?', 78],
  ['A van carries 3 crates of 8 melons and 5 loose melons. How many melons is that?', 29],
  ['What is 412 - 157?', 255],
]
  .map(([question, answer]) => `Q: ${question}\nA: ${answer}\n`)
  .join('');

const NAMES = ['Ada', 'Ben', 'Cleo', 'Dev', 'Eva', 'Finn', 'Gus', 'Hana'];
const THINGS = ['apples', 'coins', 'books', 'stamps', 'pens', 'marbles', 'cards', 'eggs'];

/** @type {(between: Between) => string[]} */
const nameAndThings = (between) => [NAMES, THINGS].map((all) => all[between(0, all.length - 1)]);

/** @type {(low: number, high: number) => Family} */
const sum = (low, high) => (between) => {
  const [a, b] = [between(low, high), between(low, high)];
  return [`What is ${a} + ${b}?`, a + b];
};

/** @type {(left: [number, number], right: [number, number]) => Family} */
const product = (left, right) => (between) => {
  const [a, b] = [between(...left), between(...right)];
  return [`What is ${a} * ${b}?`, a * b];
};

/** @type {Record<string, Family>} */
const FAMILIES = {
  'sum up to 12 + 12': sum(1, 12),
  'two-digit sum': sum(15, 99),
  'three-digit sum': sum(100, 999),
  'two-digit difference': (between) => {
    const [b, rest] = [between(10, 49), between(2, 50)];
    return [`What is ${b + rest} - ${b}?`, rest];
  },
  'times table': product([2, 12], [2, 12]),
  'two digits times one': product([14, 99], [3, 9]),
  'two digits times two': product([14, 99], [14, 99]),
  'one-step story': (between) => {
    const [name, things] = nameAndThings(between);
    const [a, b] = [between(2, 20), between(2, 12)];
    return between(0, 1)
      ? [`${name} has ${a} ${things} and buys ${b} more. How many ${things} is that?`, a + b]
      : [`${name} has ${a + b} ${things} and loses ${b}. How many ${things} are left?`, a];
  },
  'two-step story': (between) => {
    const [name, things] = nameAndThings(between);
    const [a, b, c] = [between(10, 30), between(2, 20), between(2, 9)];
    const story = `${name} has ${a} ${things}, finds ${b} more and then loses ${c}.`;
    return [`${story} How many ${things} are left?`, a + b - c];
  },
  'story with a product': (between) => {
    const [name, things] = nameAndThings(between);
    const [a, b, c] = [between(3, 9), between(4, 15), between(2, 11)];
    const story = `${name} has ${a} boxes of ${b} ${things} and sells ${c} ${things}.`;
    return [`${story} How many ${things} are left?`, a * b - c];
  },
};

/** @returns {Between} */
function seededBetween() {
  const random = randomInt.source(randomLcg(0.5));
  return (low, high) => random(low, high + 1)();
}

/**
 * Distinct problems, a round of every family at a time. Rounds go to the two halves in turn.
 * @param {number} rounds at most 100, since the smallest family has 121 problems
 */
export function generateProblems(rounds) {
  const between = seededBetween();
  const asked = new Set();
  return Array.from({ length: rounds }).flatMap((_, round) =>
    Object.entries(FAMILIES).map(([family, draw]) => {
      let question, answer;
      do [question, answer] = draw(between);
      while (asked.has(question));
      asked.add(question);
      // The prompt ends with the space, which this model's tokenizer keeps apart from digits.
      return {
        family,
        heldOut: round % 2 === 1,
        prompt: `Q: ${question}\nA: `,
        answer: `${answer}`,
      };
    }),
  );
}

/** What every prompt of the long task starts with. */
export const WORKED_EXAMPLE =
  'Q: Nina has 9 shells, finds 5, loses 4 and buys 6. How many has she now?\n' +
  'A: Nina starts with 9 shells. After finding 5, she has 9 + 5 = 14. After losing 4, she has ' +
  '14 - 4 = 10. After buying 6, she has 10 + 6 = 16. The answer is 16.\n';

/**
 * Stories of three steps. Each prompt ends with the working begun, so that no reply skips it.
 * @param {number} count
 */
export function generateLongProblems(count) {
  const between = seededBetween();
  return Array.from({ length: count }, () => {
    const name = ['Ada', 'Cleo', 'Eva', 'Hana'][between(0, 3)];
    const things = THINGS[between(0, THINGS.length - 1)];
    const [a, b, c, d] = [between(7, 12), between(2, 9), between(2, 8), between(2, 9)];
    const story = `${name} has ${a} ${things}, finds ${b}, loses ${c} and buys ${d}.`;
    return {
      prompt: `Q: ${story} How many has she now?\nA: ${name} starts with`,
      answer: `${a + b - c + d}`,
    };
  });
}
