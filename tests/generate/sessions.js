// Made-up sessions of ONNX Runtime, with the kinds of cache and the quirks that real ones have.
import assert from 'node:assert/strict';
import { createVocabulary } from 'logit-sieve/text';
import { hashedRows } from './toys.js';

export const SIZE = 12;
export const vocabulary = createVocabulary([...'$abcdefghijk']);
export const KEEP = { name: 'num_logits_to_keep', type: 'int64', shape: [] };
const HEADS = 3;
const hashed = hashedRows(SIZE, 2);

/**
 * What a session gives after `tokens`. It depends on the length and the last 20 tokens, so that a
 * long reply stays quick. `marks` is the sum of what the passes left on all positions.
 */
export const rows = (tokens, marks = 0) => hashed([tokens.length + marks, ...tokens.slice(-20)]);

export class Tensor {
  constructor(type, data, dims, location = 'cpu') {
    assert.equal(
      data.length,
      dims.reduce((a, b) => a * b, 1),
    );
    Object.assign(this, { type, values: data, dims, location });
  }

  async getData() {
    assert.notEqual(this.location, 'none', 'used after dispose');
    this.location = 'cpu';
    return this.values;
  }

  dispose() {
    this.location = 'none';
  }
}

/**
 * At each position, head h holds 100 h + the token, and the mark of its pass, which is
 * `mark(ids of the pass, total length)`. A recurrent state holds the sum of the row's tokens.
 */
export function sessionOf(options = {}) {
  const { location = 'cpu', recurrent, ignoresMask, extraInputs = [] } = options;
  const { mark = () => 0, refuses = () => false } = options;
  const ids = (name) => ({ name, type: 'int64', shape: ['batch', 'length'] });
  const cache = (name, shape) => ({ name, type: 'float32', shape });
  const live = new Set();
  const session = {
    positions: 0,
    /** The [rows, new tokens] of each pass. */
    passes: [],
    liveTensors() {
      for (const tensor of live) if (tensor.location === 'none') live.delete(tensor);
      return live.size;
    },
    inputMetadata: [
      ...['input_ids', 'attention_mask', 'position_ids'].map(ids),
      cache('past_key_values.0.key', ['batch', HEADS, 'past', 2]),
      ...(recurrent ? [cache('past_conv.0', ['batch', 1])] : []),
      ...extraInputs,
    ],
    async run(feeds) {
      const [batch, added] = feeds.input_ids.dims;
      if (session.fails || refuses(batch, added)) throw new Error('device lost');
      for (const tensor of Object.values(feeds)) assert.notEqual(tensor.location, 'none');
      const { values, dims } = feeds['past_key_values.0.key'];
      const [past, length] = [dims[2], dims[2] + added];
      assert.deepEqual([dims[0], feeds.attention_mask.dims], [batch, [batch, length]]);
      const fresh = Array.from(feeds.input_ids.values, Number);
      session.positions += fresh.length;
      session.passes.push([batch, added]);

      const keys = new Float32Array(batch * HEADS * length * 2);
      for (let line = 0; line < batch * HEADS; line++) {
        const [row, head] = [Math.floor(line / HEADS), line % HEADS];
        keys.set(values.subarray(line * past * 2, (line + 1) * past * 2), line * length * 2);
        const own = fresh.slice(row * added, (row + 1) * added);
        const pairs = own.flatMap((id) => [100 * head + id, mark(fresh, length)]);
        keys.set(pairs, (line * length + past) * 2);
      }
      function textAt(row, end) {
        const head = end % HEADS;
        const text = { tokens: [], marks: 0, sum: 0 };
        for (let at = 0; at < end; at++) {
          if (!ignoresMask && !feeds.attention_mask.values[row * length + at]) continue;
          const index = ((row * HEADS + head) * length + at) * 2;
          text.tokens.push(keys[index] - 100 * head);
          text.sum += keys[index] - 100 * head;
          text.marks += keys[index + 1];
        }
        return text;
      }

      const count = Number(feeds.num_logits_to_keep?.values[0] ?? added);
      const logits = new Float32Array(batch * count * SIZE);
      const states = new Float32Array(batch);
      for (let row = 0; row < batch; row++) {
        if (recurrent) assert.equal(feeds['past_conv.0'].values[row], textAt(row, past).sum);
        for (let i = 0; i < count; i++) {
          const end = length - count + 1 + i;
          const { tokens, marks, sum } = textAt(row, end);
          const position = Number(feeds.position_ids.values[row * added + end - 1 - past]);
          logits.set(rows(tokens, marks + position + 1 - tokens.length), (row * count + i) * SIZE);
          states[row] = sum;
        }
      }
      const outputs = {
        logits: new Tensor('float32', logits, [batch, count, SIZE], location),
        'present.0.key': new Tensor('float32', keys, [batch, HEADS, length, 2], location),
        ...(recurrent && { 'present_conv.0': new Tensor('float32', states, [batch, 1]) }),
      };
      for (const tensor of Object.values(outputs)) live.add(tensor);
      return outputs;
    },
  };
  return session;
}
