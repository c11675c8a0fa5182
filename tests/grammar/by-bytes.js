// Grammars over a vocabulary of single bytes, in which any text has one split.
import Ajv from 'ajv';
import addFormats from 'ajv-formats';
import Ajv2020 from 'ajv/dist/2020.js';
import { createGrammar } from '../../web/grammar/index.js';
import { createVocabulary } from '../../web/text/index.js';

const END = 256;
const BYTES = Array.from({ length: END }, (_, byte) => Uint8Array.of(byte));
const vocabulary = createVocabulary([...BYTES, '<end>'], { endTokens: [END] });
const CLOSERS = [...Buffer.from('"]},'), END];

export const grammarOf = (options) => createGrammar({ vocabulary, ...options });

export function accepts(grammar, text) {
  const matcher = grammar.matcher();
  for (const token of [...Buffer.from(text), END]) {
    if (!matcher.allows(token)) return false;
    matcher.accept(token);
  }
  return true;
}

/** Uniform numbers from a seed. */
export const randomOf = (seed) => () =>
  (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;

/** A random text of `grammar`, at most `spare` bytes longer than its shortest. */
export function walk(grammar, random, spare = 120) {
  const matcher = grammar.matcher({ maxTokens: grammar.minTokens + spare });
  // Walks differ in how soon they close, and some keep to the same few bytes, so that texts repeat.
  const [haste, variety] = [random() / 2, random() < 0.3 ? 0.02 : 1];
  const bytes = [];
  for (;;) {
    const mask = matcher.allowed();
    const allowed = [...BYTES.keys(), END].filter(
      (token) => (mask[token >> 5] >>> (token & 31)) & 1,
    );
    if (allowed.length === 0) throw new Error(`a dead end after ${Buffer.from(bytes)}`);
    const closers = allowed.filter((token) => CLOSERS.includes(token));
    const from = closers.length > 0 && random() < haste ? closers : allowed;
    const token = from[Math.floor(random() * from.length * (from.length > 40 ? variety : 1))];
    if (token === END)
      return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(
        Uint8Array.from(bytes),
      );
    matcher.accept(token);
    bytes.push(token);
  }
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
    addUsedSchema: false,
    ownProperties: true,
    validateSchema: false,
  };
  return addFormats(new Draft(options)).removeKeyword('multipleOf').addKeyword(MULTIPLE_OF);
});

/** Ajv's test of a value. */
export function validatorOf(schema) {
  const ajv = /draft-0/.test(schema.$schema) ? draft7 : draft2020;
  const validate = ajv.compile(schema);
  if (typeof schema === 'object') ajv.removeSchema(schema);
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
