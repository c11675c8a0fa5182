// Records the rows in recorded: `node tools/model/record.js [FOLDER]`.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createSampler } from 'logit-sieve';
import { createVocabulary } from 'logit-sieve/text';
import { env } from 'onnxruntime-node';
import { bfloat16Values, similarityIn } from '../geometry/similarity.js';
import { CONTEXTS, lastDigitContexts } from './contexts.js';
import { hubUrl } from './download.js';
import { DEFAULT_MODEL, loadModel, modelEmbeddings, rowsAfter } from './index.js';

/** @typedef {import('./contexts.js').Context} Context */

const GEOMETRY_TOKENS = 16;
/** @type {{ dropping: [{ type: 'entroP' }], keeping: [{ type: 'minP', p: number }] }} */
const CONTRAST = { dropping: [{ type: 'entroP' }], keeping: [{ type: 'minP', p: 0.1 }] };

const output = process.argv[2] ?? fileURLToPath(new URL('../../recorded', import.meta.url));
const model = await loadModel({ threads: 1 });
const embeddings = await modelEmbeddings(model.folder);
const similarity = similarityIn({ dim: embeddings.dim, data: bfloat16Values(embeddings) });
const encode = (/** @type {string} */ text) =>
  model.tokenizer.encode(text, { add_special_tokens: false });

/** @param {Context} context */
async function evaluate({ name, kind, message, text, answer }) {
  const promptIds = message ? model.chatIds(message, text) : encode(text);
  const [logits] = await rowsAfter(model, promptIds);
  const answerId = answer === undefined ? null : encode(answer)[0];
  return {
    name,
    kind,
    message: message ?? null,
    text,
    prompt: model.tokenizer.decode(promptIds, { clean_up_tokenization_spaces: false }),
    promptIds,
    answer: answerId === null ? null : { id: answerId, text: model.tokenizer.decode([answerId]) },
    logits,
  };
}

/**
 * The first step at which entro-p keeps the right digit alone, and min-p a wrong one too.
 * @param {Iterable<Context>} contexts
 */
async function findContrast(contexts) {
  const dropping = await createSampler({ chain: CONTRAST.dropping });
  const keeping = await createSampler({ chain: CONTRAST.keeping });
  let searched = 0;
  for (const context of contexts) {
    const row = await evaluate(context);
    searched++;
    const kept = dropping.filter(row.logits).ids;
    if (kept.length > 1 || kept[0] !== row.answer?.id) continue;
    const id = keeping.filter(row.logits).ids[1];
    const text = id === undefined ? '' : model.tokenizer.decode([id]);
    if (/^\d$/.test(text)) {
      return { ...row, contrast: { wrong: { id, text }, ...CONTRAST, searched } };
    }
  }
  throw new Error(`None of ${searched} steps tells entro-p from min-p`);
}

/** @param {Float32Array} logits */
function geometryOf(logits) {
  const ids = [...logits.keys()]
    .sort((a, b) => logits[b] - logits[a] || a - b)
    .slice(0, GEOMETRY_TOKENS);
  return { ids, dots: ids.map((a) => ids.map((b) => Number(similarity(a, b).toFixed(8)))) };
}

async function provenance() {
  const url = hubUrl(DEFAULT_MODEL, 'config.json');
  const { headers } = await fetch(url, { method: 'HEAD', redirect: 'manual' });
  const sha256 = (/** @type {string} */ file) =>
    createHash('sha256')
      .update(readFileSync(join(model.folder, file)))
      .digest('hex');
  return {
    model: DEFAULT_MODEL,
    license: 'Apache-2.0',
    revision: headers.get('x-repo-commit'),
    safetensorsSha256: sha256('model.safetensors'),
    onnxSha256: sha256('onnx/model.onnx'),
    runtime: `onnxruntime-node ${env.versions.node}, CPU, float32, ${process.arch}`,
    vocabSize: model.vocabSize,
  };
}

/** Each token's bytes, a character each (Latin-1). */
function vocabulary() {
  const { size, bytes } = createVocabulary(model.tokenizer);
  return Array.from({ length: size }, (_, id) => String.fromCharCode(...bytes(id)));
}

/** @type {Awaited<ReturnType<typeof evaluate>>[]} */
const rows = [
  await findContrast(lastDigitContexts('sum')),
  await findContrast(lastDigitContexts('product')),
];
for (const context of CONTEXTS) rows.push(await evaluate(context));
const source = await provenance();

mkdirSync(join(output, 'rows'), { recursive: true });
const lines = rows.map(({ logits, ...row }) => {
  const file = `rows/${row.name}.f32`;
  writeFileSync(join(output, file), logits);
  return JSON.stringify({ ...row, file, geometry: geometryOf(logits) });
});
// A line a row, so that a change shows in a diff.
writeFileSync(
  join(output, 'rows.json'),
  `{"version":1,\n"provenance":${JSON.stringify(source)},\n"rows":[\n${lines.join(',\n')}\n]}\n`,
);
writeFileSync(join(output, 'vocabulary.json'), `${JSON.stringify(vocabulary())}\n`);
console.log(`Recorded ${rows.length} rows in ${output}`);
