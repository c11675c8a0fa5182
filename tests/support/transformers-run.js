// Checks a run of Transformers.js against the float64 reference.
import assert from 'node:assert/strict';
import { Reference } from '../reference/index.js';

export const MESSAGES = [{ role: 'user', content: 'Tell me a story about a story.' }];

/** The penalty makes each draw depend on the prompt and the reply. */
export const CHAIN = [
  { type: 'topK', k: 40 },
  { type: 'penalties', presence: 1.5 },
  { type: 'minP', p: 0.02 },
];

/** Each of the `steps`, as `onStep` reports them, drew what the reference draws from its row. */
export function assertDraws(steps, { prompt, seed }) {
  assert.ok(steps.length > 0);
  const reference = new Reference({ chain: CHAIN, seed });
  reference.accept(prompt, { prompt: true });
  assert.deepEqual(
    steps.map(({ token }) => token),
    steps.map(({ logits }) => reference.sample(logits)),
  );
}

export const ONE_THREAD = { session_options: { intraOpNumThreads: 1 } };
