// Log-probabilities in OpenAI's format.

/** OpenAI's value for a token too unlikely to rate. JSON has no -Infinity. */
const LEAST_LOGPROB = -9999;

const utf8 = /* @__PURE__ */ new TextDecoder('utf-8', { ignoreBOM: true });

/**
 * @param {import('../../core/types.js').Logprobs} logprobs
 * @param {'model' | 'chain'} source
 * @param {import('../../core/types.js').Vocabulary} vocabulary
 */
export function inOpenAIFormat(logprobs, source, vocabulary) {
  /** @param {{ id: number, logprob: number }} token */
  function entry({ id, logprob }) {
    const bytes = vocabulary.bytes(id);
    return {
      token: utf8.decode(bytes),
      bytes: [...bytes],
      logprob: Math.max(logprob, LEAST_LOGPROB),
    };
  }
  const { logprob, top } = logprobs[source];
  return { ...entry({ id: logprobs.token, logprob }), top_logprobs: top.map(entry) };
}
