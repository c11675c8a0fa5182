// English numbers up to the millions.

const SMALL = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
  fifteen sixteen seventeen eighteen nineteen`.split(/\s+/);
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');

const DIGIT = `(?:${SMALL.slice(1, 10).join('|')})\\b`;
const TO_99 = `(?:(?:${TENS.join('|')})(?:[- ]${DIGIT})?|${SMALL.join('|')})\\b`;
const TO_999 = `${TO_99}(?: hundred\\b(?:(?: and)? ${TO_99})?)?`;
const PHRASE = new RegExp(
  `\\b(?:(?:minus|negative) )?${TO_999}(?: (?:thousand|million)\\b(?:(?:,| and)? ${TO_999})?)*`,
  'gi',
);

/** @param {string} phrase */
function valueOf(phrase) {
  let [total, group] = [0, 0];
  for (const word of phrase.toLowerCase().split(/\W+/)) {
    if (SMALL.includes(word)) group += SMALL.indexOf(word);
    else if (TENS.includes(word)) group += 20 + 10 * TENS.indexOf(word);
    else if (word === 'hundred') group *= 100;
    else if (word === 'thousand') [total, group] = [total + group * 1e3, 0];
    else if (word === 'million') [total, group] = [total + group * 1e6, 0];
  }
  return (/^(?:minus|negative)/i.test(phrase) ? -1 : 1) * (total + group);
}

/**
 * "One" among other words stays a word: "no one", "days in one week".
 * @param {string} text
 */
export const wordsToDigits = (text) =>
  text.replace(PHRASE, (phrase) =>
    /^one$/i.test(phrase) && !/^\W*one\W*$/i.test(text) ? phrase : String(valueOf(phrase)),
  );
