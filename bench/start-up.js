// node bench/start-up.js ENTRY, in a new process: prints the milliseconds to the first token.
import { recordedRows } from '../recorded/index.js';

const row = recordedRows()[0].logits;

const start = performance.now();
const { createSampler } = await import(process.argv[2]);
const sampler = await createSampler({ chain: [{ type: 'topP', p: 0.9 }] });
sampler.sample(row);
console.log(performance.now() - start);
