/**
 * @param {Job} job
 * @returns {Promise<Grammars>}
 */
export function grammarsOf(job: Job): Promise<Grammars>;
export type Grammars = {
    /**
     * holds all of the answer
     */
    whole?: import("../../grammar/grammar.js").Grammar | undefined;
    /**
     * hold its tool calls
     */
    calls?: CallRules | undefined;
    opening: ReplyText["opening"];
    /**
     * within which they close
     */
    maxTokens: number;
};
import type { Job } from '../job.js';
import type { CallRules } from './tool-calls.js';
import { ReplyText } from '../../reply/text.js';
