/** @import { Vocabulary } from '../../core/types.js' */
/** @import { Grammar, Matcher } from '../../grammar/index.js' */
/** @import { Tools } from './tools.js' */
/** @import { Mask } from '../types.js' */
/**
 * @typedef {object} CallRules
 * @property {Vocabulary} vocabulary
 * @property {Tools} tools
 * @property {Grammar} call of the JSON of one call; a closing tag stands for its end token
 * @property {Grammar} [answer] of a reply that calls nothing
 */
/** A call's start tag, and the reply's end token. */
export const TOKENS_AROUND_A_CALL: 2;
export class ToolCalls {
    /**
     * @param {CallRules} rules
     * @param {number} [maxTokens]
     */
    constructor(rules: CallRules, maxTokens?: number);
    get length(): number;
    /** Whether the last token was part of a call's JSON. */
    get isInCall(): boolean;
    /** @returns {Mask | undefined} undefined where any token will do */
    allowed(): Mask | undefined;
    /** @param {number} token */
    allows(token: number): boolean;
    /** @param {number} token */
    accept(token: number): void;
    /** @param {number} length */
    rewind(length: number): void;
    forcedText(): string;
    get wasLimited(): boolean;
    /**
     * The calls that have been closed.
     * @returns {{ name: string, arguments: any }[]}
     */
    get closed(): {
        name: string;
        arguments: any;
    }[];
    #private;
}
export type CallRules = {
    vocabulary: Vocabulary;
    tools: Tools;
    /**
     * of the JSON of one call; a closing tag stands for its end token
     */
    call: Grammar;
    /**
     * of a reply that calls nothing
     */
    answer?: import("../../grammar/grammar.js").Grammar | undefined;
};
import type { Mask } from '../types.js';
import type { Vocabulary } from '../../core/types.js';
import type { Tools } from './tools.js';
import type { Grammar } from '../../grammar/index.js';
