// A stand-in for the model, which the page runs just as it does the real one. Its next token
// depends on the last alone, so a test can work out every reply by itself.
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after } from 'node:test';
import { recordedVocabulary } from '../../recorded/index.js';
import { DEFAULT_MODEL, ensureModel } from '../../tools/model/ensure.js';
import { ROOT } from '../support/browser.js';
import { TABLE, safetensors } from '../support/safetensors.js';

const schema = 'node_modules/onnxruntime-web/lib/onnxjs/ort-schema/protobuf/onnx.js';
const { onnx } = createRequire(import.meta.url)(join(ROOT, schema));
const [FLOAT, INT64] = [1, 7];

export const HUB_FILES = `https://huggingface.co/${DEFAULT_MODEL}/resolve/main`;
export const TEXTS = recordedVocabulary().map((bytes) => Buffer.from(bytes).toString());
const idOf = (text) => TEXTS.indexOf(text);

const VERBS = { ' sat': 0.5, ' ran': 0.3, ' slept': 0.2 };
/** What follows each token, with what chance. Any other token is followed as a full stop is. */
const NEXT = {
  '.': { ' The': 1 },
  ' The': { ' cat': 0.4, ' dog': 0.3, ' fox': 0.2, ' hen': 0.1 },
  ...Object.fromEntries([' cat', ' dog', ' fox', ' hen'].map((animal) => [animal, VERBS])),
  ...Object.fromEntries(Object.keys(VERBS).map((verb) => [verb, { '.': 1 }])),
};
const KINDS = Object.keys(NEXT);
const kindOf = (id) => Math.max(0, KINDS.indexOf(TEXTS[id]));
const ROWS = KINDS.map((text) => {
  const row = new Float32Array(TEXTS.length).fill(-40);
  for (const [next, p] of Object.entries(NEXT[text])) row[idOf(next)] = Math.log(p);
  return row;
});

export const rowAfter = (id) => ROWS[kindOf(id)];

const constant = (name, dataType, dims, values) => ({
  name,
  dataType,
  dims,
  rawData: Buffer.from(values.buffer),
});
function port(name, elemType, dims) {
  const dim = dims.map((size) =>
    typeof size === 'string' ? { dimParam: size } : { dimValue: size },
  );
  return { name, type: { tensorType: { elemType, shape: { dim } } } };
}
const node = (opType, input, output, attribute) => ({ opType, input, output: [output], attribute });
const integer = (name, i) => [{ name, type: onnx.AttributeProto.AttributeType.INT, i }];

function graph() {
  const parts = ['key', 'value'];
  const cache = (name, length) =>
    parts.map((part) => port(`${name}.0.${part}`, FLOAT, ['batch_size', 1, length, 1]));
  return {
    name: 'stand-in',
    input: [
      port('input_ids', INT64, ['batch_size', 'new']),
      port('attention_mask', INT64, ['batch_size', 'total']),
      ...cache('past_key_values', 'past_sequence_length'),
    ],
    output: [
      port('logits', FLOAT, ['batch_size', 'new', TEXTS.length]),
      ...cache('present', 'total'),
    ],
    initializer: [
      constant(
        'kinds',
        INT64,
        [TEXTS.length],
        BigInt64Array.from(TEXTS, (_, id) => BigInt(kindOf(id))),
      ),
      constant(
        'rows',
        FLOAT,
        [ROWS.length, TEXTS.length],
        Float32Array.from(ROWS.flatMap((row) => [...row])),
      ),
      constant('axes', INT64, [2], BigInt64Array.of(1n, 3n)),
    ],
    node: [
      node('Gather', ['kinds', 'input_ids'], 'kind'),
      node('Gather', ['rows', 'kind'], 'logits'),
      node('Cast', ['input_ids'], 'floats', integer('to', FLOAT)),
      node('Unsqueeze', ['floats', 'axes'], 'added'),
      ...parts.map((part) =>
        node(
          'Concat',
          [`past_key_values.0.${part}`, 'added'],
          `present.0.${part}`,
          integer('axis', 2),
        ),
      ),
    ],
  };
}

/** Lays the stand-in out as on the hub, with the real model's tokenizer, for one file's tests. */
export async function standInModel() {
  const realFolder = await ensureModel({ dtypes: ['q8'] });
  const models = mkdtempSync(join(tmpdir(), 'logit-sieve-stand-in-'));
  after(() => rmSync(models, { recursive: true }));
  const folder = join(models, DEFAULT_MODEL);
  mkdirSync(join(folder, 'onnx'), { recursive: true });
  for (const file of ['tokenizer.json', 'tokenizer_config.json', 'generation_config.json']) {
    copyFileSync(join(realFolder, file), join(folder, file));
  }
  const sizes = {
    num_hidden_layers: 1,
    hidden_size: 1,
    num_attention_heads: 1,
    num_key_value_heads: 1,
  };
  const config = { ...JSON.parse(readFileSync(join(realFolder, 'config.json'))), ...sizes };
  writeFileSync(join(folder, 'config.json'), JSON.stringify(config));
  const model = { irVersion: 8, opsetImport: [{ version: 17 }], graph: graph() };
  writeFileSync(join(folder, 'onnx/model_quantized.onnx'), onnx.ModelProto.encode(model).finish());

  const data = Float32Array.from({ length: TEXTS.length * 4 }, (_, i) => Math.sin(i));
  const table = { dtype: 'F32', shape: [TEXTS.length, 4], data };
  writeFileSync(join(folder, 'model.safetensors'), safetensors({ [TABLE]: table }));
  return { models, folder, realFolder };
}
