// Holds grammars to Ajv, over a vocabulary of single bytes.
import Ajv from 'ajv';
import addFormats from 'ajv-formats';
import Ajv2020 from 'ajv/dist/2020.js';
import { createGrammar } from '../../web/grammar/index.js';
import { byteVocabulary, encode, idsOf, textOf } from './walks.js';

const vocabulary = byteVocabulary();
const [END] = vocabulary.endTokens;
const CLOSERS = [...encode('"]},'), END];

export const grammarOf = (options) => createGrammar({ vocabulary, ...options });

/** A random text of `grammar`, at most `spare` bytes longer than its shortest. */
export function randomText(grammar, random, spare = 120) {
  const matcher = grammar.matcher({ maxTokens: grammar.minTokens + spare });
  // Texts differ in how soon they close, and some keep to a few bytes, so that their strings repeat.
  const [haste, variety] = [random() / 2, random() < 0.3 ? 0.02 : 1];
  const tokens = [];
  while (!matcher.isEnded) {
    const allowed = idsOf(matcher.allowed());
    if (allowed.length === 0) throw new Error(`a dead end after ${Buffer.from(tokens)}`);
    const closers = allowed.filter((token) => CLOSERS.includes(token));
    const from = closers.length > 0 && random() < haste ? closers : allowed;
    tokens.push(from[Math.floor(random() * from.length * (from.length > 40 ? variety : 1))]);
    matcher.accept(tokens.at(-1));
  }
  return textOf(vocabulary, tokens);
}

/** The default spelling of a value. */
export function spelled(value) {
  if (Array.isArray(value)) return `[${value.map(spelled).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  return `{${Object.entries(value)
    .map(([key, part]) => `${spelled(key)}: ${spelled(part)}`)
    .join(', ')}}`;
}

// Ajv divides doubles, by which 0.07 is no multiple of 0.01. The standard has it that it is.
const MULTIPLE_OF = {
  keyword: 'multipleOf',
  type: 'number',
  validate(step, value) {
    const [units, stepUnits] = [value, step].map((number) => {
      const [, whole, fraction = '', exponent = 0] = /^-?(\d+)(?:\.(\d+))?(?:e(.+))?$/.exec(number);
      return BigInt(whole + fraction) * 10n ** BigInt(400 + Number(exponent) - fraction.length);
    });
    return units % stepUnits === 0n;
  },
};
const [draft7, draft2020] = [Ajv, Ajv2020].map((Draft) => {
  const options = {
    strict: false,
    logger: false,
    ownProperties: true,
    validateSchema: false,
  };
  return addFormats(new Draft(options)).removeKeyword('multipleOf').addKeyword(MULTIPLE_OF);
});

/** Ajv's test of a value. */
export function validatorOf(schema) {
  const ajv = /draft-0/.test(schema.$schema) ? draft7 : draft2020;
  // Ajv's tracking of evaluated keys throws on some schemas that have no need of it.
  ajv.opts.unevaluated = JSON.stringify(schema).includes('unevaluated');
  const validate = ajv.compile(schema);
  ajv.removeSchema();
  return validate;
}

/** JSON.parse, which also throws for a key that repeats or a number that overflows. */
export function parseStrictly(text) {
  let members = 0;
  const value = JSON.parse(text, function (key, part) {
    if (typeof part === 'number' && !Number.isFinite(part)) throw new Error(`overflow in ${text}`);
    if (!Array.isArray(this)) members++;
    return part;
  });
  const colons = text.replace(/"(\\.|[^"\\])*"/g, '').split(':').length - 1;
  if (colons !== members - 1) throw new Error(`a key repeats in ${text}`);
  return value;
}
