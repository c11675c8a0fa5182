// Compiles the grammars that a job needs, once for all its replies.
import { SieveError } from '../core/errors.js';
import { ReplyText } from '../reply/text.js';

/** @import { Job } from './job.js' */
/** @typedef {Awaited<ReturnType<typeof grammarsOf>>} Grammars */

/** @param {Job} job */
export async function grammarsOf(job) {
  if (job.grammar || job.tools?.callable.length) {
    throw new SieveError('UNSUPPORTED', 'generate cannot hold a reply to a grammar');
  }
  return {
    whole: undefined,
    calls: undefined,
    opening: new ReplyText(job).opening,
    maxTokens: job.limit,
  };
}
