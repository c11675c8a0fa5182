// logit-sieve/grammar: masks that hold a reply to a JSON Schema, a pattern or a list of choices.
import { checkChoice, checkKeys, mustBe } from '../core/checks.js';
import { SieveError } from '../core/errors.js';
import { checkVocabulary } from '../core/vocabulary.js';
import { termGrammar } from './grammar.js';
import { regexTerm } from './regex/index.js';
import { schemaTerm } from './schema/index.js';
import { alt, seq } from './terms.js';

/** @typedef {import('./grammar.js').Grammar} Grammar */
/** @typedef {import('./matcher.js').Matcher} Matcher */

/**
 * One of `schema`, `regex` and `choices` is given.
 * @typedef {object} GrammarOptions
 * @property {import('../core/types.js').Vocabulary} vocabulary with its end tokens
 * @property {object | boolean | null} [schema] a JSON Schema, or an object that gives one, as Zod's do
 * @property {RegExp | string | null} [regex] which the whole reply must match
 * @property {readonly string[] | null} [choices] of which the reply is one
 * @property {boolean | null} [loose] allows every key that the schema does, and short runs of white space
 * @property {string} [prefix] fixed text that the reply begins with
 * @property {string} [suffix] fixed text that it ends with
 * @property {WebAssembly.Module} [module] `logit-sieve/grammar.wasm`, for hosts that will not compile bytes
 */

const FORMS = /** @type {const} */ (['schema', 'regex', 'choices']);
const KEYS = ['vocabulary', ...FORMS, 'loose', 'prefix', 'suffix', 'module'];

/**
 * @param {GrammarOptions} options
 * @returns {Promise<Grammar>}
 */
export async function createGrammar(options) {
  checkKeys('options', options, KEYS);
  const vocabulary = checkVocabulary(options.vocabulary);
  if (!vocabulary.endTokens?.length) {
    const message = 'a grammar needs an end token: pass endTokens to createVocabulary';
    throw new SieveError('INVALID_OPTION', message);
  }
  const prefix = checkText('prefix', options.prefix ?? '');
  const suffix = checkText('suffix', options.suffix ?? '');
  return termGrammar(vocabulary, seq([prefix, termOf(options), suffix]), options.module);
}

/** @param {GrammarOptions} options */
function termOf(options) {
  const given = FORMS.filter((form) => (options[form] ?? null) !== null);
  if (given.length !== 1) {
    const message = `give one of schema, regex and choices, not ${given.join(' and ') || 'none'}`;
    throw new SieveError('INVALID_OPTION', message);
  }
  const { schema, regex, choices } = options;
  const loose = checkChoice('loose', options.loose ?? false, [false, true]);
  if (given[0] === 'schema') return schemaTerm(schema, { loose });
  if (loose) throw new SieveError('INVALID_OPTION', `loose is for a schema, not for ${given[0]}`);
  if (given[0] === 'regex') return regexTerm(/** @type {RegExp | string} */ (regex));
  if (!Array.isArray(choices) || choices.length === 0) {
    throw mustBe('choices', 'an array of at least one string', choices);
  }
  return alt(Array.from(choices, (choice, i) => checkText(`choices[${i}]`, choice)));
}

/** @type {(name: string, text: unknown) => string} */
function checkText(name, text) {
  if (typeof text === 'string' && !/\p{Surrogate}/u.test(text)) return text;
  throw mustBe(name, 'a string of whole characters', text);
}
