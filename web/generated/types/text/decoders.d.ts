/** @typedef {(spelling: string, isAdded: boolean) => string | Uint8Array} Step */
/**
 * @param {any} config the `decoder` of tokenizer.json
 * @returns {Step}
 */
export function tokenDecoder(config: any): Step;
export type Step = (spelling: string, isAdded: boolean) => string | Uint8Array;
