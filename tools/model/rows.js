import { Reader } from '../../web/generate/reading/reader.js';

/**
 * The logits after a prompt and after each token of a reply, as `generate` would get them. The model
 * reads only what differs from its last text.
 * @param {import('logit-sieve/generate').Model} model with float32 logits
 * @param {number[]} prompt
 * @param {number[]} [reply]
 */
export async function rowsAfter(model, prompt, reply = []) {
  const reader = new Reader(model, { promptLength: prompt.length, isRepeatable: true });
  try {
    const rows = await reader.readAll([{ tokens: [...prompt, ...reply], count: 1 + reply.length }]);
    return /** @type {Float32Array[]} */ (rows?.[0]);
  } finally {
    reader.close();
  }
}
