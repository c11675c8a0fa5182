// Finds a model among the files that WebLLM or Transformers.js has cached in this browser.
import { describe, mustBe } from '../core/checks.js';
import { badFile } from './files.js';
import { checkNeighbour, runLoader } from './loading.js';
import { readMlc } from './mlc.js';
import { listed } from './names.js';
import { readOnnx } from './onnx.js';
import { blobFile } from './sources.js';
import { inCacheStorage, inFileSystem, inIndexedDb } from './stores.js';

/**
 * @typedef {Omit<import('./loading.js').LoadOptions, 'headers'> & Choice} CachedOptions
 *
 * @typedef {object} Choice
 * @property {string} [file] The end of its URL, such as 'model_q4.onnx', if several are cached.
 * @property {string} [cacheKey] Transformers.js's `env.cacheKey`, if the app has changed it.
 */

const WEBLLM_CACHE = 'webllm/model';

/** The files that can hold the table. The first of these that any matches decides. */
const TABLE_FILES = [
  /\/tensor-cache\.json$/,
  /\/ndarray-cache\.json$/,
  /\/embed_tokens[^/]*\.onnx$/,
  /\/(decoder_model|model)[^/]*\.onnx$/,
  /\.onnx$/,
];

/**
 * Reads the input embeddings of a model that WebLLM or Transformers.js has loaded in this browser.
 * It downloads nothing, and a quantised table stays quantised.
 * @param {string | { model: string }} model The id that the runtime was given, the model's URL, or
 *   its record in WebLLM's `model_list`.
 * @param {CachedOptions} [options]
 */
export function cachedEmbeddings(model, options = {}) {
  /** @param {import('./loading.js').Loading} loading */
  async function load(loading) {
    const id = typeof model === 'string' ? model : model?.model;
    const { file: ending = '', cacheKey = 'transformers-cache' } = options;
    if (typeof id !== 'string' || id === '') throw mustBe('model', "a model's id or URL", model);
    if (typeof ending !== 'string') throw mustBe('file', 'a name', ending);
    if (typeof cacheKey !== 'string') throw mustBe('cacheKey', 'a name', cacheKey);

    const { files, failure } = await cachedFiles(cacheKey);
    const url = chooseFile(id, [...files.keys()], ending, failure);

    /** @param {string} address */
    async function open(address) {
      const blob = await files
        .get(address)?.()
        .catch((cause) =>
          Promise.reject(badFile(address, `could not be read (${cause})`, { cause })),
        );
      if (blob) return blobFile(blob, address);
      throw badFile(address, 'is not in the cache: wait until the model has loaded');
    }
    const file = await open(url);
    /** @type {import('./loading.js').Folder} */
    const folder = { file, beside: (name) => open(new URL(checkNeighbour(file, name), url).href) };
    return (url.endsWith('.onnx') ? readOnnx : readMlc)(folder, loading);
  }
  return runLoader(options, load, ['file', 'cacheKey']);
}

/**
 * A browser may deny one store, as private windows do, while the model is in another.
 * @param {string} cacheKey
 */
async function cachedFiles(cacheKey) {
  const stores = await Promise.allSettled([
    inIndexedDb(WEBLLM_CACHE),
    inFileSystem(WEBLLM_CACHE),
    inCacheStorage(WEBLLM_CACHE),
    inCacheStorage(cacheKey),
  ]);
  return {
    files: new Map(stores.flatMap((store) => (store.status === 'fulfilled' ? store.value : []))),
    failure: stores.find((store) => store.status === 'rejected')?.reason,
  };
}

/**
 * @param {string} model
 * @param {string[]} urls
 * @param {string} ending
 * @param {unknown} failure why a store could not be searched
 */
function chooseFile(model, urls, ending, failure) {
  /** @param {string} name */
  const under = (name) => {
    const folder = `/${name.replace(/^\.?\/|\/$/g, '')}/`;
    return urls.filter((url) => `/${url}`.includes(folder) && url.endsWith(ending));
  };
  // WebLLM's "…-MLC-1k" is "…-MLC" with other settings.
  const own = [model, model.replace(/-MLC-\w+$/, '-MLC')].map(under).find((some) => some.length);
  const matches = TABLE_FILES.map((pattern) => own?.filter((url) => pattern.test(url)) ?? []);
  const found = matches.find((some) => some.length > 0) ?? [];
  if (found.length === 1) return found[0];

  const name = listed([model]);
  if (found.length > 1) {
    const endings = listed(found.map((url) => url.split('/').slice(-3).join('/')));
    throw badFile(name, `has several files in the cache; choose with the file option: ${endings}`);
  }
  const which = ending && ` with a file ${describe(ending)}`;
  const advice =
    'caches' in globalThis
      ? 'wait until it has loaded, or pass its URL if its id is not part of that'
      : 'there is no Cache Storage here, so pass its files to loadOnnxEmbeddings or loadMlcEmbeddings';
  throw badFile(name, `is not in the cache${which}: ${advice}`, { cause: failure });
}
