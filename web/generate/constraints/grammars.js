// Compiles the grammars that a job needs, once for all its replies.
import { termGrammar } from '../../grammar/grammar.js';
import { createGrammar } from '../../grammar/index.js';
import { schemaTerm } from '../../grammar/schema/index.js';
import { alt, optional, seq } from '../../grammar/terms.js';
import { SieveError } from '../../core/errors.js';
import { ReplyText } from '../../reply/text.js';
import { textOf } from '../splits.js';
import { TOKENS_AROUND_A_CALL, ToolCalls } from './tool-calls.js';

/** @import { Vocabulary } from '../../core/types.js' */
/** @import { Grammar } from '../../grammar/index.js' */
/** @import { Job } from '../job.js' */
/** @import { CallRules } from './tool-calls.js' */
/** @import { Tool, Tools } from './tools.js' */

/**
 * @typedef {object} Grammars
 * @property {Grammar} [whole] holds all of the answer
 * @property {CallRules} [calls] hold its tool calls
 * @property {ReplyText['opening']} opening
 * @property {number} maxTokens within which they close
 */

/**
 * Each schema is read alone, since its references begin at its own root.
 * @param {Tool} tool
 */
function callTerm({ name, parameters }) {
  try {
    // Arguments are an object, even if their schema does not say so.
    const schema =
      parameters.constructor === Object ? { type: 'object', ...parameters } : parameters;
    const given = schemaTerm(schema, { loose: false });
    return seq([`{"name": ${JSON.stringify(name)}, "arguments": `, given, '}']);
  } catch (error) {
    if (!(error instanceof SieveError)) throw error;
    throw new SieveError(error.code, `the tool ${name}: ${error.message}`, { cause: error });
  }
}

/** @type {(vocabulary: Vocabulary, tools: Tools) => Promise<Grammar>} */
function callGrammar(vocabulary, { callable, tags }) {
  if (vocabulary.endTokens.length === 0) {
    throw new SieveError('INVALID_OPTION', 'tools need a model with an end token');
  }
  const call = alt(callable.map(callTerm));
  const gap = optional('\n');
  return termGrammar(vocabulary, tags ? seq([gap, call, gap]) : call);
}

/**
 * Tool calls in the guise of a grammar, for a reply that has no free text.
 * @param {CallRules} calls
 * @returns {any}
 */
function grammarOfCalls(calls) {
  const { tools, call, answer } = calls;
  return {
    minTokens: answer?.minTokens ?? call.minTokens + (tools.tags ? TOKENS_AROUND_A_CALL : 0),
    matcher: ({ maxTokens = Infinity }) => new ToolCalls(calls, maxTokens),
  };
}

/**
 * @param {Job} job
 * @returns {Promise<Grammars>}
 */
export async function grammarsOf(job) {
  const { vocabulary, prompt, thinkingTags, grammar, tools, healed, limit: maxTokens } = job;
  const { opening } = new ReplyText({ vocabulary, prompt, thinkingTags });
  // One token may end the prompt's text and begin the grammar's.
  const prefix = opening.isThinking ? '' : textOf(healed);
  const hasAnswer = grammar && !tools?.isDemanded;
  const answer = hasAnswer ? await createGrammar({ ...grammar, vocabulary, prefix }) : undefined;
  if (!tools?.callable.length) return { whole: answer, opening, maxTokens };

  const calls = { vocabulary, tools, answer, call: await callGrammar(vocabulary, tools) };
  const whole = answer || tools.isDemanded ? grammarOfCalls(calls) : undefined;
  return { whole, calls, opening, maxTokens };
}
