// chainFrom and the stages against transformers' own generate(), on real rows.
import { test } from 'node:test';
import { transformersOn } from '../../tools/peers/steps.js';
import { chainFrom } from '../../web/index.js';
import { assertAgreement, everyRow, looping, rows } from '../support/peer-agreement.js';

const [first, second, third] = everyRow.prompt;
const sampling = (config) => ({ do_sample: true, top_k: 0, ...config });

const jobs = [
  { config: { do_sample: true } },
  { config: sampling({ temperature: 0.7 }) },
  { config: sampling({ top_k: 20 }) },
  { config: sampling({ top_p: 0.9 }) },
  { config: sampling({ min_p: 0.05 }) },
  { config: sampling({ typical_p: 0.8 }) },
  { config: sampling({ epsilon_cutoff: 3e-4 }) },
  { config: sampling({ eta_cutoff: 2e-3 }) },
  { config: sampling({ top_h: 0.4, temperature: 1.5 }) },
  {
    config: sampling({
      sequence_bias: [[[first], -2.5]],
      bad_words_ids: [[second]],
      suppress_tokens: [third],
    }),
  },
  {
    config: { do_sample: true, temperature: 0.7, top_k: 20, top_p: 0.8, repetition_penalty: 1.05 },
  },
  {
    config: {
      ...{ do_sample: true, temperature: 1.8, top_h: 0.95, top_k: 60, top_p: 0.95, min_p: 0.01 },
      ...{ typical_p: 0.9, epsilon_cutoff: 0.01, eta_cutoff: 0.03, repetition_penalty: 1.2 },
      sequence_bias: [[[first], 1.5]],
    },
  },
  { config: { do_sample: true, repetition_penalty: 1.3 }, run: looping },
  { config: { do_sample: true, temperature: 0.5, no_repeat_ngram_size: 3 }, run: looping },
].map(({ config, run = everyRow }) => ({ config, ...run }));

const greedy = { config: { repetition_penalty: 1.3, temperature: 5, top_k: 3 }, ...looping };
const [greedySteps, ...steps] = await transformersOn(rows, [greedy, ...jobs]);

for (const [index, job] of jobs.entries()) {
  test(`transformers agrees on ${JSON.stringify(job.config)}`, async () => {
    await assertAgreement(chainFrom(job.config, 'transformers'), job, steps[index]);
  });
}

test("a model's saved config is greedy without do_sample", async () => {
  // Its scores are not cut then, so only its choice is compared.
  const choices = greedySteps.map(({ token }) => ({ token, logits: new Map([[token, 0]]) }));
  const saved = { ...greedy.config, transformers_version: '5.17.0' };
  await assertAgreement(chainFrom(saved, 'transformers'), greedy, choices);
});
