// A model that can be rewound, from any ONNX decoder with a cache.
//
// Keys and values in main memory are cut short in place. A recurrent state cannot be cut, and a
// cache on the GPU would have to be downloaded first, so for those an earlier cache is kept, and
// the tokens since are read again.
import { MAX_VOCAB, checkInteger, checkTokens } from '../../core/checks.js';
import { SieveError } from '../../core/errors.js';

/** @import { ReadyModel } from '../types.js' */

/**
 * As much of ONNX Runtime's tensor as is used here.
 * @typedef {object} Tensor
 * @property {string} type
 * @property {readonly number[]} dims
 * @property {any} data
 * @property {string} location
 * @property {() => Promise<any>} getData
 * @property {() => void} dispose
 *
 * @typedef {new (type: any, data: any, dims: number[]) => any} TensorClass
 * @typedef {Record<string, Tensor>} Tensors
 * @typedef {{ length: number, cache: Tensors }} Checkpoint
 *
 * @callback Forward
 * @param {number[]} tokens all of the sequence
 * @param {Checkpoint | undefined} past a cache for its first tokens
 * @param {number} count how many rows are wanted
 * @returns {Promise<Tensors>} the graph's outputs
 */

const KEYS_OR_VALUES = /^past_key_values\.\d+\.(key|value)$/;

/** Checkpoints of a recurrent state stand at least this many tokens apart, but for the newest. */
const SPACING = 32;
const RECURRENT_CHECKPOINTS = 3;
/** More tokens to read again than this get a pass of their own, which leaves a new checkpoint. */
const LONGEST_REPLAY = 8;
const LONGEST_PASS = 256;

/**
 * `present.0.key` goes back in as `past_key_values.0.key`, and `present_conv.0` as `past_conv.0`.
 * @param {string} output
 */
const inputName = (output) =>
  output.replace(/^present\./, 'past_key_values.').replace(/^present_/, 'past_');

/** @param {Checkpoint} checkpoint */
const canBeCut = ({ length, cache }) =>
  Object.entries(cache).every(
    ([name, { dims }]) => KEYS_OR_VALUES.test(name) && dims.length === 4 && dims[2] === length,
  );

/** @param {Checkpoint} checkpoint */
const isInMemory = ({ cache }) => Object.values(cache).every(({ location }) => location === 'cpu');

/** @param {Checkpoint | undefined} checkpoint */
function free(checkpoint) {
  for (const tensor of Object.values(checkpoint?.cache ?? {})) tensor.dispose();
}

/**
 * Moves each head's first `length` positions together, and frees the checkpoint.
 * @param {Checkpoint} checkpoint
 * @param {number} length
 * @returns {Promise<Checkpoint>}
 */
async function cut(checkpoint, length) {
  try {
    const entries = Object.entries(checkpoint.cache).map(async ([name, tensor]) => {
      const data = await tensor.getData();
      const [, heads, oldLength, size] = tensor.dims;
      for (let head = 1; head < heads; head++) {
        const from = head * oldLength * size;
        data.copyWithin(head * length * size, from, from + length * size);
      }
      // Transformers.js passes on the whole buffer behind a view of halves.
      const kept = data[tensor.type === 'float16' ? 'slice' : 'subarray'](0, heads * length * size);
      // A program may hold several copies of the class, and the runtime knows only its own.
      const Tensor = /** @type {TensorClass} */ (tensor.constructor);
      return [name, new Tensor(tensor.type, kept, [1, heads, length, size])];
    });
    return { length, cache: Object.fromEntries(await Promise.all(entries)) };
  } finally {
    free(checkpoint);
  }
}

/**
 * The rows of the last `count` positions, or of as many as the graph gave.
 * @param {Tensor} logits
 * @param {number} count
 */
async function lastRows(logits, count) {
  const data = await logits.getData();
  const size = logits.dims[logits.dims.length - 1];
  const rows = [];
  for (let end = data.length; end > 0 && rows.length < count; end -= size) {
    rows.unshift(data.subarray(end - size, end));
  }
  return rows;
}

/**
 * @param {Forward} forward
 * @param {{ endTokens: number[], contextLength?: number }} facts
 * @returns {ReadyModel}
 */
export function cachedModel(forward, facts) {
  /** @type {number[]} */
  const tokens = [];
  /** @type {Checkpoint[]} oldest first; the last may be short of `tokens` after a rewind */
  const checkpoints = [];
  let isBusy = false;

  /** @param {Checkpoint} newest */
  function keep(newest) {
    const most = canBeCut(newest) ? (isInMemory(newest) ? 0 : 1) : RECURRENT_CHECKPOINTS;
    const [before, last] = checkpoints.slice(-3, -1);
    if (last && last.length - before.length < SPACING) free(checkpoints.splice(-2, 1)[0]);
    while (checkpoints.length > most) free(checkpoints.shift());
    checkpoints.push(newest);
  }

  /**
   * @param {number[]} sequence
   * @param {number} count
   */
  async function advance(sequence, count) {
    const outputs = await forward(sequence, checkpoints.at(-1), count);
    const names = Object.keys(outputs);
    const cached = names.filter((name) => name.startsWith('present'));
    const cache = Object.fromEntries(cached.map((name) => [inputName(name), outputs[name]]));
    const newest = { length: sequence.length, cache };
    try {
      if (!outputs.logits || cached.length === 0) {
        const message = `a decoder must give logits and present.* outputs, not ${names.join(', ')}`;
        throw new SieveError('UNSUPPORTED', message);
      }
      const rows = await lastRows(outputs.logits, count);
      model.dtype = outputs.logits.type === 'float16' ? 'f16' : undefined;
      keep(newest);
      return rows;
    } catch (error) {
      free(newest);
      throw error;
    } finally {
      for (const name of names) if (!cached.includes(name)) outputs[name].dispose();
    }
  }

  function checkIdle() {
    if (isBusy) throw new SieveError('BAD_STATE', 'the model was called during another call');
  }

  /**
   * @template T
   * @param {() => Promise<T>} action
   */
  async function alone(action) {
    checkIdle();
    isBusy = true;
    try {
      return await action();
    } finally {
      isBusy = false;
    }
  }

  const cachedLength = () => checkpoints.at(-1)?.length ?? 0;

  /** @type {ReadyModel} */
  const model = {
    ...facts,
    tokens,

    read: (newTokens, count) =>
      alone(async () => {
        const ids = checkTokens('tokens', newTokens, MAX_VOCAB, 'BAD_TOKEN');
        checkInteger('count', count, 1, ids.length);
        while (tokens.length - cachedLength() > LONGEST_REPLAY) {
          await advance(tokens.slice(0, cachedLength() + LONGEST_PASS), 1);
        }
        const rows = await advance(tokens.concat(ids), count);
        for (const id of ids) tokens.push(id);
        return rows;
      }),

    rewind: (length) =>
      alone(async () => {
        tokens.length = checkInteger('length', length, 0, tokens.length);
        while (cachedLength() > length) {
          const newest = /** @type {Checkpoint} */ (checkpoints.pop());
          const isLastChance = checkpoints.length === 0 && length > 0 && canBeCut(newest);
          if (isLastChance) checkpoints.push(await cut(newest, length));
          else free(newest);
        }
      }),

    dispose() {
      checkIdle();
      checkpoints.splice(0).forEach(free);
      tokens.length = 0;
    },
  };
  return model;
}
