// Transformers.js's own sampler, which has greedy, top-k and temperature.
import { Tensor, TemperatureLogitsWarper } from '@huggingface/transformers';

// The package does not export it.
const source = new URL(
  '../src/generation/logits_sampler.js',
  import.meta.resolve('@huggingface/transformers'),
);
const { LogitsSampler } = await import(source.href);

/**
 * @param {import('./cases.js').Case} benchCase
 * @param {import('./rows.js').Step[]} steps
 * @returns {import('./measure.js').Contender | undefined}
 */
export function transformersContender({ chain: [stage, ...rest] }, steps) {
  if (rest.length > 0 || (stage.type !== 'temperature' && stage.type !== 'topK')) return;
  const temperature = stage.type === 'temperature' ? stage.value : 1;
  const top_k = stage.type === 'topK' ? stage.k : 0;
  const sampler = LogitsSampler.getSampler({ do_sample: temperature > 0, top_k, num_beams: 1 });
  const warper = temperature > 0 && temperature !== 1 && new TemperatureLogitsWarper(temperature);
  return async () => {
    const times = [];
    for (const { logits: row } of steps) {
      const logits = new Tensor('float32', row.slice(), [row.length]);
      const start = performance.now();
      if (warper) warper._call([], logits);
      await sampler.sample(logits);
      times.push((performance.now() - start) * 1000);
    }
    return times;
  };
}
