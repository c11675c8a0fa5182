import { createSharedSampler } from 'logit-sieve/shared';
import { WORDS } from './toy-model.js';

const [output] = document.getElementsByTagName('output');

try {
  const sampler = await createSharedSampler({
    vocabSize: WORDS.length,
    chain: [{ type: 'minP', p: 0.1 }],
    // A worker that ends without an error sends no event.
    timeout: 60_000,
  });
  const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  worker.onerror = (event) => sampler.close(event);
  worker.postMessage(sampler.handle);

  for (let token; (token = await sampler.next()) !== null;) output.append(`${WORDS[token]} `);
} catch (error) {
  output.append(String(error));
}
