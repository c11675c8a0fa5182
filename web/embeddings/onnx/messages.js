// The few messages of onnx.proto that lead to a table, by their field numbers there.
import { describe } from '../../core/checks.js';
import { badFile } from '../files.js';
import { Protobuf } from './protobuf.js';

/** @import { ByteFile } from '../files.js' */
/** @import { Span } from './protobuf.js' */

/**
 * @typedef {object} Node
 * @property {string} op
 * @property {string[]} inputs
 * @property {string[]} outputs
 * @property {Map<string, number>} attributes those that are integers
 *
 * @typedef {object} Tensor Its values are in `raw`, `integers` or `external`.
 * @property {string} name
 * @property {number} type
 * @property {number[]} dims
 * @property {Span} [raw]
 * @property {number[]} integers
 * @property {Map<string, string>} external
 */

const MODEL = { irVersion: 1, graph: 7 };
const GRAPH = { node: 1, initializer: 5 };
const NODE = { input: 1, output: 2, opType: 4, attribute: 5 };
const ATTRIBUTE = { name: 1, integer: 3, graph: 6 };
const TENSOR = { dims: 1, type: 2, floats: 4, integers: 5, name: 8, raw: 9, external: 13 };
const ENTRY = { key: 1, value: 2 };

/** How deep graphs may nest. A merged decoder has its two in the branches of an If. */
const MAX_DEPTH = 16;

/**
 * Reads a model's nodes, which come before its tensors in the file.
 * @param {ByteFile} file
 * @returns {Promise<{ nodes: Node[], tensors: AsyncGenerator<Tensor> }>}
 */
export async function readGraph(file) {
  const proto = new Protobuf(file);
  const opening = await proto.peek(0, 8);
  if (opening[0] !== MODEL.irVersion << 3) {
    const text = describe(new TextDecoder().decode(opening));
    throw badFile(file.name, `is not an ONNX file: it starts with ${text}`);
  }
  for await (const graph of proto.fields({ start: 0, end: Infinity })) {
    if (graph.number !== MODEL.graph) continue;
    /** @type {Node[]} */
    const nodes = [];
    const start = await readNodes(proto, graph, nodes, 0);
    return { nodes, tensors: readTensors(proto, { start, end: graph.end }) };
  }
  throw badFile(file.name, 'is damaged or truncated: it has no graph');
}

/**
 * @param {Protobuf} proto
 * @param {Span} graph
 * @param {Node[]} nodes receives them, and those of the graphs inside them
 * @param {number} depth
 * @returns {Promise<number>} where the nodes end
 */
async function readNodes(proto, graph, nodes, depth) {
  let end = graph.start;
  for await (const message of proto.fields(graph)) {
    if (message.number === GRAPH.initializer) break;
    end = message.end;
    if (message.number !== GRAPH.node) continue;
    /** @type {Node} */
    const node = { op: '', inputs: [], outputs: [], attributes: new Map() };
    nodes.push(node);
    for await (const field of proto.fields(message)) {
      if (field.number === NODE.input) node.inputs.push(await proto.text(field));
      if (field.number === NODE.output) node.outputs.push(await proto.text(field));
      if (field.number === NODE.opType) node.op = await proto.text(field);
      if (field.number !== NODE.attribute) continue;
      let name = '';
      for await (const part of proto.fields(field)) {
        if (part.number === ATTRIBUTE.name) name = await proto.text(part);
        if (part.number === ATTRIBUTE.integer) node.attributes.set(name, part.integer ?? NaN);
        if (part.number === ATTRIBUTE.graph && depth < MAX_DEPTH) {
          await readNodes(proto, part, nodes, depth + 1);
        }
      }
    }
  }
  return end;
}

/**
 * @param {Protobuf} proto
 * @param {Span} graph
 * @returns {AsyncGenerator<Tensor>}
 */
async function* readTensors(proto, graph) {
  for await (const message of proto.fields(graph)) {
    if (message.number !== GRAPH.initializer) continue;
    /** @type {Tensor} */
    const tensor = { name: '', type: 0, dims: [], integers: [], external: new Map() };
    for await (const field of proto.fields(message)) {
      const { number } = field;
      if (number === TENSOR.name) tensor.name = await proto.text(field);
      if (number === TENSOR.type) tensor.type = field.integer ?? 0;
      if (number === TENSOR.dims) tensor.dims = tensor.dims.concat(await proto.integers(field));
      if (number === TENSOR.integers) tensor.integers = await proto.integers(field);
      // Packed floats are laid out as raw ones are.
      if (number === TENSOR.raw || number === TENSOR.floats) tensor.raw = field;
      if (number !== TENSOR.external) continue;
      let key = '';
      for await (const part of proto.fields(field)) {
        if (part.number === ENTRY.key) key = await proto.text(part);
        if (part.number === ENTRY.value) tensor.external.set(key, await proto.text(part));
      }
    }
    yield tensor;
  }
}
