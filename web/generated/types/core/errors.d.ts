/**
 * @typedef {'INVALID_OPTION' | 'BAD_LOGITS' | 'NAN_LOGIT' | 'NO_CANDIDATES' | 'BAD_TOKEN'
 *   | 'BAD_STATE' | 'BAD_SAVE' | 'OUT_OF_MEMORY' | 'UNSUPPORTED'} ErrorCode
 */
/** Every error that the library throws. The failed call has left the sampler as it was. */
export class SieveError extends Error {
    /**
     * @param {ErrorCode} code
     * @param {string} message
     * @param {{ cause?: unknown }} [options]
     */
    constructor(code: ErrorCode, message: string, options?: {
        cause?: unknown;
    });
    code: ErrorCode;
}
export type ErrorCode = "INVALID_OPTION" | "BAD_LOGITS" | "NAN_LOGIT" | "NO_CANDIDATES" | "BAD_TOKEN" | "BAD_STATE" | "BAD_SAVE" | "OUT_OF_MEMORY" | "UNSUPPORTED";
