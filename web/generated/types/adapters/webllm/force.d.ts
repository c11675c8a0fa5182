/**
 * @param {Float32Array} logits
 * @param {number} token
 */
export function forceToken(logits: Float32Array, token: number): Float32Array<ArrayBufferLike>;
/**
 * The log-probabilities of the token that WebLLM emitted, if they were asked for. Its kernel can,
 * very rarely, emit another than the one drawn. The model reads that one, so the sampler is made
 * ready to commit it.
 * @param {import('../../core/sampler.js').Sampler} sampler which still holds the row
 * @param {number} drawn
 * @param {number} token
 * @returns {import('../../core/types.js').Logprobs | null}
 */
export function logprobsOf(sampler: import("../../core/sampler.js").Sampler, drawn: number, token: number): import("../../core/types.js").Logprobs | null;
