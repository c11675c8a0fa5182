// Has the C API build a chain, and keeps its bytes.
import { STAGES, deepFreeze } from './stages.js';
import { normalizeChain, utf8 } from './validate.js';
import * as abi from '../generated/abi.js';
import { SieveError } from './errors.js';
import { aligned } from './heap.js';

/** @import { Engine } from './engine.js' */
/** @import { Chain, Stage } from './types.js' */

/**
 * @typedef {object} BuiltChain
 * @property {Chain} stages With their defaults.
 * @property {Uint8Array} bytes Its sieve_chain.
 * @property {number} window How many of the latest tokens a step reads.
 * @property {number} fits The row length that its token ids have been checked against.
 *
 * @typedef {{ name: string, number?: number, numbers?: number[], text?: string, texts?: string[],
 *   calls?: true }} Setting A sieve_setting.
 */

/**
 * @param {Stage} stage normalized
 * @returns {Setting[]}
 */
export function settingsOf(stage) {
  return Object.entries(STAGES[stage.type].params).flatMap(([name, { type, choices }]) => {
    const value = /** @type {any} */ (stage)[name];
    if (value === undefined) return [];
    /** @type {Setting} */
    const setting = { name };
    if (type === 'sequences') {
      const sequences = /** @type {number[][]} */ (value.filter(Array.isArray));
      return /** @type {Setting[]} */ ([
        { name, numbers: sequences.flatMap((ids) => [ids.length, ...ids]) },
        { name, texts: value.filter((/** @type {unknown} */ entry) => !Array.isArray(entry)) },
      ]);
    }
    if (type === 'biases') setting.numbers = Object.entries(value).flat().map(Number);
    else if (type === 'tokens') setting.numbers = value;
    else if (type === 'text' || type === 'texts') setting[type] = value;
    else if (type === 'function') setting.calls = true;
    else setting.number = choices ? choices.indexOf(value) : Number(value);
    return [setting];
  });
}

/**
 * Writes a stage's settings, then all that they point to, from `start` on.
 * @param {Engine} engine
 * @param {Setting[]} settings
 * @param {number} index of the stage
 * @param {number} start
 */
function writeSettings(engine, settings, index, start) {
  let end = start;
  /** @param {Uint8Array | Uint32Array | Float64Array} array */
  function put({ buffer, byteLength }) {
    const address = end;
    end += Math.ceil(byteLength / 8) * 8;
    engine.clearChain(end - engine.chain);
    engine.bytes.set(new Uint8Array(buffer, 0, byteLength), address);
    return address;
  }
  const putText = (/** @type {string} */ text) => put(utf8(`${text}\0`));

  put(new Uint8Array(settings.length * abi.SETTING_SIZE));
  settings.forEach(({ name, number = 0, numbers, text, texts, calls }, i) => {
    const setting = start + i * abi.SETTING_SIZE;
    /** @type {(offset: number, value: number) => unknown} */
    const set = (offset, value) => (engine.words[(setting + offset) / 4] = value);
    engine.doubles[(setting + abi.SETTING_NUMBER) / 8] = number;
    set(abi.SETTING_NAME, putText(name));
    set(abi.SETTING_COUNT, (numbers ?? texts)?.length ?? 0);
    if (numbers) set(abi.SETTING_NUMBERS, put(Float64Array.from(numbers)));
    if (text !== undefined) set(abi.SETTING_TEXT, putText(text));
    if (texts) set(abi.SETTING_TEXTS, put(Uint32Array.from(texts, putText)));
    if (calls) {
      set(abi.SETTING_CALLBACK, engine.wasm.sieve_js_callback());
      set(abi.SETTING_USER, index);
    }
  });
}

/** @param {Stage} stage normalized */
function checkNeedsNoEmbeddings(stage) {
  for (const [name, { needsEmbeddings }] of Object.entries(STAGES[stage.type].params)) {
    if (needsEmbeddings && /** @type {any} */ (stage)[name]) {
      const message = `${stage.type} needs the embeddings option, or ${name}: 0 to do without`;
      throw new SieveError('INVALID_OPTION', message);
    }
  }
}

/**
 * Overwrites the engine's resident chain.
 * @param {Engine} engine
 * @param {unknown} chain
 * @returns {BuiltChain}
 */
export function buildChain(engine, chain) {
  const { wasm, chain: address, vocabulary } = engine;
  const stages = deepFreeze(normalizeChain(chain, engine.vocabSize || abi.MAX_VOCAB));
  if (!engine.options.table) stages.forEach(checkNeedsNoEmbeddings);
  const settings = stages.map(settingsOf);
  const count = settings.flat().reduce((sum, { numbers }) => sum + (numbers?.length ?? 0), 0);
  if (count > abi.MAX_LIST_VALUES) {
    throw new SieveError('INVALID_OPTION', `a chain may hold 2^23 numbers, not ${count}`);
  }

  let size = wasm.sieve_chain_size(0);
  for (const [i, { type }] of stages.entries()) {
    writeSettings(engine, settings[i], i, address);
    size += wasm.sieve_stage_size(STAGES[type].code, address, settings[i].length, vocabulary);
  }
  if (size > wasm.sieve_chain_size(abi.MAX_LIST_VALUES)) {
    const message = `a chain's lists and phrases may take 64 MiB, not ${size} bytes`;
    throw new SieveError('INVALID_OPTION', message);
  }

  const staging = address + aligned(size);
  engine.clearChain(size);
  wasm.sieve_chain_init(address, size);
  wasm.sieve_chain_set_vocabulary(address, vocabulary);
  for (const [i, { type }] of stages.entries()) {
    writeSettings(engine, settings[i], i, staging);
    const status = wasm.sieve_chain_add_named(
      address,
      STAGES[type].code,
      staging,
      settings[i].length,
    );
    const subject = `chain[${i}] (${type})`;
    if (status === abi.NO_VOCABULARY) {
      const message = `${subject} reads text, and needs the vocabulary option: see createVocabulary in 'logit-sieve/text'`;
      throw new SieveError('INVALID_OPTION', message);
    }
    engine.check(status, 'INVALID_OPTION', `${subject}: `);
  }
  return {
    stages,
    bytes: engine.bytes.slice(address, address + size),
    window: wasm.sieve_chain_window(address),
    fits: engine.vocabSize,
  };
}
