/**
 * @typedef {object} Tokens
 * @property {number} size
 * @property {(id: number) => string | Uint8Array} tokenAt
 * @property {number[]} [ends]
 * @property {number[]} [special] Those that the tokenizer marks so.
 * @property {number[]} [tags] Added tokens such as `<tool_call>`.
 */
/**
 * @param {any} source
 * @returns {Tokens}
 */
export function tokensOf(source: any): Tokens;
export type Tokens = {
    size: number;
    tokenAt: (id: number) => string | Uint8Array;
    ends?: number[] | undefined;
    /**
     * Those that the tokenizer marks so.
     */
    special?: number[] | undefined;
    /**
     * Added tokens such as `<tool_call>`.
     */
    tags?: number[] | undefined;
};
