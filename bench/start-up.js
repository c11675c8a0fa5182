// Run in a new process: prints the milliseconds to the first token, and those of one top-p by sorting.
import { recordedRows } from '../recorded/index.js';
import { topPBySorting } from './plain-js.js';

const row = recordedRows()[0].logits;

const start = performance.now();
const { createSampler } = await import('logit-sieve');
const sampler = await createSampler({ chain: [{ type: 'topP', p: 0.9 }] });
sampler.sample(row);
const firstToken = performance.now() - start;

// The sort gets a warm JIT, and its best run.
const sorts = Array.from({ length: 4 }, () => {
  const before = performance.now();
  topPBySorting(row, 0.9);
  return performance.now() - before;
});
console.log(JSON.stringify({ firstToken, sorting: Math.min(...sorts) }));
