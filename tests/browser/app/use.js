import { createSampler, topPSampling } from 'logit-sieve';
import { cachedEmbeddings, loadEmbeddings } from 'logit-sieve/embeddings';
import { createGrammar } from 'logit-sieve/grammar';
import { createSharedSampler } from 'logit-sieve/shared';
import { createVocabulary } from 'logit-sieve/text';
import { withSampling } from 'logit-sieve/transformers';
import { createProcessor } from 'logit-sieve/webllm';

async function cachedTable() {
  const table = { name: 'wte.weight', shape: [1, 2], dtype: 'float32', byteOffset: 0, nbytes: 8 };
  const cache = await caches.open('webllm/model');
  const index = { records: [{ dataPath: 'shard.bin', records: [table] }] };
  await cache.put('/toy/tensor-cache.json', Response.json(index));
  await cache.put('/toy/shard.bin', new Response(Float32Array.of(5, 6)));
  return cachedEmbeddings('toy');
}

async function useEveryEntry() {
  const chain = [{ type: 'minP', p: 0.5 }];
  const sampler = await createSampler({ chain });
  const processor = await createProcessor({ chain });
  const vocabulary = createVocabulary(['<end>', 'a', 'b'], { endTokens: [0] });
  const grammar = await createGrammar({ vocabulary, regex: /ba+/ });
  return {
    token: sampler.sample([0, 5, 1]),
    nucleus: topPSampling([1, 2, 3], 0.8),
    forced: processor.processLogits(Float32Array.of(0, 1, 5)).indexOf(0),
    wrapper: typeof withSampling,
    table: [...(await loadEmbeddings('/table.safetensors')).data],
    cached: [...(await cachedTable()).data],
    bytes: [...createVocabulary(['a', 'é']).bytes(1)],
    allowed: [...grammar.matcher().allowed()],
    shared: await createSharedSampler({ vocabSize: 3 }).catch(({ code }) => code),
  };
}

export const use = () => useEveryEntry().catch(({ code, message }) => ({ code, message }));
