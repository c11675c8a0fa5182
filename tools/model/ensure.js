// Gets a model onto disk, laid out as on the hub.
// `node tools/model/ensure.js [MODEL]` does that and prints the folder.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, statSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cachePath } from '../../scripts/cache.js';
import { ensurePython } from '../python.js';
import { download, hubUrl, writeAtomically } from './download.js';
import { withLock } from './lock.js';

export const DEFAULT_MODEL = 'HuggingFaceTB/SmolLM2-135M-Instruct';

/** By the `dtype` names of Transformers.js. */
export const ONNX_FILES = {
  fp32: 'onnx/model.onnx',
  q8: 'onnx/model_quantized.onnx',
  int8: 'onnx/model_int8.onnx',
};
/** @typedef {keyof typeof ONNX_FILES} Dtype */

const REQUIRED = ['config.json', 'tokenizer.json', 'tokenizer_config.json'];
const WEIGHTS = 'model.safetensors';
const OPTIONAL = [
  'generation_config.json',
  'special_tokens_map.json',
  'chat_template.jinja',
  WEIGHTS,
];
const HUB_ID = /^\w[\w.-]*\/\w[\w.-]*$/;

/** @type {(folder: string, files: string[]) => string[]} */
const missingFrom = (folder, files) => files.filter((file) => !existsSync(join(folder, file)));

/** @type {(folder: string, dtypes: Dtype[]) => Dtype[]} */
const missingDtypes = (folder, dtypes) =>
  dtypes.filter((dtype) => !existsSync(join(folder, ONNX_FILES[dtype])));

/**
 * @param {string} folder
 * @param {Dtype} dtype
 */
async function exportOnnx(folder, dtype) {
  const python = await ensurePython();
  const script = fileURLToPath(new URL('export.py', import.meta.url));
  console.error(`Exporting ${ONNX_FILES[dtype]} from ${WEIGHTS}`);
  await writeAtomically(join(folder, ONNX_FILES[dtype]), (partial) => {
    const { status } = spawnSync(python, [script, folder, partial, dtype], { stdio: [0, 2, 2] });
    if (status !== 0) throw new Error(`Could not export the model in ${folder} to ONNX`);
  });
}

/** @param {string} model a hub id */
const folderOf = (model) => cachePath('models', model);

/** @type {(model: string, file: string) => Promise<boolean>} */
const fetchFile = (model, file) => download(hubUrl(model, file), join(folderOf(model), file), file);

/**
 * Downloads the named files of a hub model, unless the cache has them.
 * @param {string} model a hub id
 * @param {string[]} files
 * @returns {Promise<string>} the folder that holds them
 */
export async function ensureFiles(model, files) {
  if (!HUB_ID.test(model)) throw new Error(`'${model}' is no hub id such as ${DEFAULT_MODEL}`);
  const folder = folderOf(model);
  if (missingFrom(folder, files).length === 0) return folder;
  await withLock(folder, async () => {
    for (const file of missingFrom(folder, files)) {
      if (await fetchFile(model, file)) continue;
      throw new Error(`'${model}' is no folder, and no public model on the hub with a ${file}`);
    }
  });
  return folder;
}

/**
 * Downloads a hub model's tokenizer and configuration, and none of its weights.
 * @param {string} [model] a hub id
 * @returns {Promise<string>} a folder for `AutoTokenizer.from_pretrained`
 */
export const ensureTokenizer = (model = DEFAULT_MODEL) => ensureFiles(model, REQUIRED);

/**
 * A large graph keeps its weights beside it, in NAME_data, NAME_data_1 and so on.
 * @param {string} model
 * @param {string} graph
 */
async function fetchWeightsOf(model, graph) {
  for (let part = 0; ; part++) {
    const file = part === 0 ? `${graph}_data` : `${graph}_data_${part}`;
    if (!existsSync(join(folderOf(model), file)) && !(await fetchFile(model, file))) return;
  }
}

/**
 * @param {string} model
 * @param {Dtype[]} dtypes
 */
async function fromHub(model, dtypes) {
  const folder = folderOf(model);
  // The ONNX files come last, so they stand for a finished folder.
  if (missingDtypes(folder, dtypes).length === 0) return folder;

  await ensureTokenizer(model);
  await withLock(folder, async () => {
    for (const file of missingFrom(folder, OPTIONAL)) await fetchFile(model, file);
    for (const dtype of missingDtypes(folder, dtypes)) {
      const file = ONNX_FILES[dtype];
      await fetchWeightsOf(model, file);
      if (await fetchFile(model, file)) continue;
      if (!existsSync(join(folder, WEIGHTS))) {
        throw new Error(`The hub has neither ${file} nor ${WEIGHTS} for '${model}'`);
      }
      await exportOnnx(folder, dtype);
    }
  });
  return folder;
}

/**
 * The user's folder is never written to: an export goes into a cache folder that links to it.
 * @param {string} source
 * @param {Dtype[]} dtypes
 */
async function fromFolder(source, dtypes) {
  const lacking = missingFrom(source, REQUIRED);
  if (lacking.length > 0) throw new Error(`The folder ${source} has no ${lacking.join(', ')}`);
  const [unexported] = missingDtypes(source, dtypes);
  if (!unexported) return source;
  if (!existsSync(join(source, WEIGHTS))) {
    throw new Error(`The folder ${source} has neither ${ONNX_FILES[unexported]} nor ${WEIGHTS}`);
  }

  const files = [...REQUIRED, ...OPTIONAL].filter((file) => existsSync(join(source, file)));
  const version = [source, ...files.map((file) => statSync(join(source, file)).mtimeMs)].join();
  const folder = cachePath('exports', createHash('sha256').update(version).digest('hex'));
  await withLock(folder, async () => {
    mkdirSync(folder, { recursive: true });
    for (const file of missingFrom(folder, files)) {
      symlinkSync(join(source, file), join(folder, file));
    }
    for (const dtype of missingDtypes(folder, dtypes)) await exportOnnx(folder, dtype);
  });
  return folder;
}

/**
 * Downloads a model, or checks a folder, and exports the ONNX files that neither has.
 * @param {object} [options]
 * @param {string} [options.model] a folder or a hub id
 * @param {Dtype[]} [options.dtypes] the ONNX files wanted
 * @returns {Promise<string>} a folder with the configuration, the tokenizer and the ONNX files,
 *   and model.safetensors if the model has one
 */
export async function ensureModel({ model = DEFAULT_MODEL, dtypes = ['fp32', 'q8'] } = {}) {
  const unknown = dtypes.find((dtype) => !Object.hasOwn(ONNX_FILES, dtype));
  if (unknown !== undefined) throw new Error(`dtype is '${unknown}'; it must be fp32, q8 or int8`);
  if (existsSync(model) && statSync(model).isDirectory()) return fromFolder(resolve(model), dtypes);
  if (HUB_ID.test(model)) return fromHub(model, dtypes);
  throw new Error(`'${model}' is neither a folder nor a hub id such as ${DEFAULT_MODEL}`);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  console.log(await ensureModel({ model: process.argv[2] }));
}
