import { mustBe } from '../../core/checks.js';
import { SieveError } from '../../core/errors.js';
import { EMPTY, chars } from '../terms.js';
import { Automaton } from './automaton.js';
import { createBudget } from './budget.js';
import { isPlain, resolveAnchors } from './expressions.js';
import { checkSyntax, parse } from './parse.js';

/**
 * The texts that a regular expression matches whole. A source is read with the u flag.
 * @param {RegExp | string} regex
 * @returns {import('../terms.js').Term}
 */
export function regexTerm(regex) {
  const name = 'regex';
  if (typeof regex === 'string') checkSyntax(regex, name);
  else if (Object.prototype.toString.call(regex) !== '[object RegExp]') {
    throw mustBe(name, 'a RegExp or its source', regex);
  }
  const { source, flags } = typeof regex === 'string' ? { source: regex, flags: 'u' } : regex;
  if (flags.includes('v'))
    throw new SieveError('UNSUPPORTED', 'regex has the v flag, which is not supported: use u');

  const spend = createBudget(() => name);
  const expression = resolveAnchors(parse(source, { flags, name, spend }), EMPTY);
  if (isPlain(expression)) return expression;
  return new Automaton(expression, spend).toTerm(chars);
}
