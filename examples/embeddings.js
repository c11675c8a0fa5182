// Loads a model's embeddings, and shows what Top-W keeps of recorded rows with and without them.
// node examples/embeddings.js [URL or path of SmolLM2-135M-Instruct's model.safetensors]
import { existsSync, openAsBlob } from 'node:fs';
import { createSampler } from 'logit-sieve';
import { loadEmbeddings } from 'logit-sieve/embeddings';
import { recordedRows } from '../recorded/index.js';
import { hubUrl } from '../tools/model/download.js';
import { DEFAULT_MODEL } from '../tools/model/ensure.js';

const [source = hubUrl(DEFAULT_MODEL, 'model.safetensors')] = process.argv.slice(2);

try {
  const embeddings = await loadEmbeddings(existsSync(source) ? await openAsBlob(source) : source, {
    onProgress({ loaded, total }) {
      if (process.stderr.isTTY) process.stderr.write(`${Math.floor((100 * loaded) / total)}%\r`);
    },
  });
  const { data, dim, dtype } = embeddings;
  console.log(`${data.length / dim} tokens x ${dim} ${dtype} values`);

  // With a small warm set and a reward for mass, geometry has tokens to decide about.
  const stage = /** @type {const} */ ({ type: 'topW', beta: 6, warmP: 0.5 });
  const blind = await createSampler({ chain: [{ ...stage, geometry: 0 }] });
  const topW = await createSampler({ chain: [stage], embeddings });
  console.table(
    recordedRows().map(({ name, logits }) => ({
      row: name,
      'kept without geometry': blind.filter(logits).ids.length,
      'kept with it': topW.filter(logits).ids.length,
    })),
  );
} catch (error) {
  console.error(/** @type {Error} */ (error).message);
  process.exitCode = 1;
}
