// Writers of small ONNX and MLC models, and a reader of whatever table a loader returns.
import { rowsOf } from '../../web/core/table-rows.js';
import { bytesOf } from '../support/safetensors.js';

export function halfValue(bits) {
  const [exponent, fraction] = [(bits >> 10) & 31, (bits & 1023) / 1024];
  const size = exponent ? (1 + fraction) * 2 ** (exponent - 15) : fraction * 2 ** -14;
  return bits >> 15 ? -size : size;
}

/** Every value of a table, as a sampler sees it. */
export function valuesOf(table) {
  const { dim, data, dtype } = table;
  if (dtype === 'f32') return data;
  if (dtype === 'f16') return Float32Array.from(data, halfValue);
  if (dtype === 'bf16') return new Float32Array(new Uint32Array(data).map((x) => x << 16).buffer);
  const { count, read } = rowsOf(table);
  const values = new Float32Array(count * dim);
  for (let token = 0; token < count; token++) {
    values.set(new Float32Array(read(token).buffer), token * dim);
  }
  return values;
}

function varint(number) {
  const bytes = [];
  let rest = BigInt.asUintN(64, BigInt(number));
  for (; rest > 127n; rest >>= 7n) bytes.push(Number(rest & 127n) | 128);
  return Buffer.from([...bytes, Number(rest)]);
}

/** A protobuf message from { fieldNumber: value or values }. */
function message(fields) {
  const parts = Object.entries(fields).flatMap(([number, values]) =>
    [values ?? []].flat().flatMap((value) => {
      if (typeof value === 'number') return [varint(number * 8), varint(value)];
      const bytes = typeof value === 'string' ? Buffer.from(value) : bytesOf(value);
      return [varint(number * 8 + 2), varint(bytes.length), bytes];
    }),
  );
  return Buffer.concat(parts);
}

export const TYPE = { f32: 1, uint8: 2, int8: 3, int64: 7, f16: 10, uint4: 21, int4: 22 };

export const tensor = (name, type, dims, { raw, floats, integers, external = {} }) =>
  message({
    1: dims,
    2: TYPE[type],
    4: floats,
    5: integers && Buffer.concat(integers.map(varint)),
    8: name,
    9: raw,
    13: Object.entries(external).map(([key, value]) => message({ 1: key, 2: String(value) })),
    14: external.location && 1,
  });

export const node = (op, inputs, output, attributes = {}) =>
  message({
    1: inputs,
    2: output,
    4: op,
    5: Object.entries(attributes).map(([name, value]) =>
      message(
        typeof value === 'number' ? { 1: name, 3: value, 20: 2 } : { 1: name, 6: value, 20: 5 },
      ),
    ),
    7: op === 'GatherBlockQuantized' ? 'com.microsoft' : undefined,
  });

const port = (name, type) => message({ 1: name, 2: message({ 1: message({ 1: TYPE[type] }) }) });

export const subgraph = (nodes, output) =>
  message({ 1: nodes, 2: output, 12: port(output, 'f32') });

/** A model from `input_ids` to `rows`, which the nodes must make. */
export const onnxModel = (nodes, tensors) =>
  message({
    1: 10,
    7: message({
      1: [...nodes, node('Cast', ['rows'], 'output', { to: TYPE.f32 })],
      2: 'model',
      5: tensors,
      11: port('input_ids', 'int64'),
      12: port('output', 'f32'),
    }),
    8: [message({ 2: 21 }), message({ 1: 'com.microsoft', 2: 1 })],
  });

const bfloatBits = (values) => new Uint16Array(new Uint32Array(values.buffer).map((x) => x >>> 16));

/** A float32 tensor as MLC stores it: the upper half of each value. */
export const mlcFloats = (shape, values) => ({
  shape,
  dtype: 'float32',
  format: 'f32-to-bf16',
  data: bfloatBits(values),
});

/** MLC's q4f32_1: each 32 values are rounded to sevenths of their largest, and stored plus 7. */
export function mlcQuantize(name, values, dim) {
  const rows = values.length / dim;
  const words = new Uint32Array(values.length / 8);
  const scales = new Float32Array(values.length / 32).map((_, group) => {
    const members = values.subarray(32 * group, 32 * group + 32);
    const scale = Math.max(...members.map(Math.abs)) / 7;
    members.forEach((value, i) => {
      words[4 * group + (i >> 3)] |= Math.round(value / scale + 7) << (4 * (i & 7));
    });
    return scale;
  });
  return {
    [`${name}.q_weight`]: {
      shape: [rows, dim / 8],
      dtype: 'uint32',
      format: 'f32-to-bf16',
      data: words,
    },
    [`${name}.q_scale`]: mlcFloats([rows, dim / 32], scales),
    'model.norm.weight': mlcFloats([dim], new Float32Array(dim)),
  };
}

/** The files of a model, by name. Each shard is { name: { shape, dtype, format, data } }. */
export function mlcModel(...shards) {
  const files = {};
  const records = shards.map((tensors, i) => {
    const dataPath = `params_shard_${i}.bin`;
    files[dataPath] = Buffer.concat(Object.values(tensors).map(({ data }) => bytesOf(data)));
    let end = 0;
    const inner = Object.entries(tensors).map(([name, { data, ...record }]) => {
      end += data.byteLength;
      return { name, nbytes: data.byteLength, byteOffset: end - data.byteLength, ...record };
    });
    return { dataPath, format: 'raw-shard', nbytes: end, records: inner };
  });
  return { 'tensor-cache.json': Buffer.from(JSON.stringify({ metadata: {}, records })), ...files };
}

export const asFiles = (files) =>
  Object.entries(files).map(([name, bytes]) => new File([bytes], name));
