// Writes what a request asks for, with the library's loop. It runs in the worker, and in Node.
import { createSampler } from 'logit-sieve';
import { generate } from 'logit-sieve/generate';
import { withThinkingTags } from '../data/model.js';
import { writeReply } from './write-reply.js';
import { writeStructure } from './write-structure.js';

/** @import { Job, Model, Report, Request } from './messages.js' */

/** @type {(job: Job, tries: import('./replies.js').Tries) => Promise<void>} */
async function writePairs(
  { model, sampler, promptIds, send, signal },
  { count, length, distinct },
) {
  /** @type {import('./replies.js').Pair[]} */
  const pairs = Array.from({ length: count }, () => ({}));
  const request = { prompt: promptIds, n: count, maxTokens: length, signal };
  for (const kind of /** @type {const} */ (['tried', 'independent'])) {
    const tries = kind === 'tried' && (distinct ? 'distinct' : true);
    const texts = pairs.map(() => '');
    const pieces = generate(model, { ...request, sampler: sampler.clone(), tries });
    for await (const { index, text, finish } of pieces) {
      if (signal?.aborted) return;
      texts[index] += finish === 'length' ? `${text}…` : text;
      if (!finish) continue;
      pairs[index] = { ...pairs[index], [kind]: texts[index] };
      send({ type: 'written', written: { promptIds, pairs: [...pairs] } });
    }
  }
}

/** @type {(model: Model, request: Request, send: (report: Report) => void, signal?: AbortSignal) => Promise<void>} */
export async function write(model, request, send, signal) {
  const { recipe, embeddings } = request;
  const { prompt, seed, tries, structure } = recipe;
  const chain = withThinkingTags(recipe.chain);
  const { vocabulary } = model;
  const promptIds = Array.from(model.encode([{ role: 'user', content: prompt }]), Number);
  const sampler = await createSampler({
    chain,
    seed,
    vocabSize: vocabulary.size,
    vocabulary,
    embeddings,
  });
  sampler.accept(promptIds, { prompt: true });
  send({ type: 'reading', tokens: promptIds.length });
  const job = { model, sampler, promptIds, send, signal };
  if (structure) await writeStructure(job, structure);
  else await (tries ? writePairs(job, tries) : writeReply(job, request));
}
