/** @typedef {{ size: number, tokenAt: (id: number) => string | Uint8Array }} Tokens */
/**
 * @param {any} source
 * @returns {Tokens}
 */
export function tokensOf(source: any): Tokens;
export type Tokens = {
    size: number;
    tokenAt: (id: number) => string | Uint8Array;
};
