// Finds how a graph looks up its input ids. Exporters name tensors as they please, so this follows
// the nodes instead.
import { badFile } from '../files.js';
import { chooseTensor, listed } from '../names.js';

/** @import { Node } from './messages.js' */

/**
 * @typedef {object} Lookup The names of the tensors that make the table.
 * @property {string} data
 * @property {string} [scales]
 * @property {string} [zeros]
 * @property {{ size: number, bits: number }} [blocks] If each block of a row has its own scale.
 */

/** Operators that pass on their first input's values, in the same order. */
const TRANSPARENT = ['Cast', 'Identity', 'Reshape', 'Squeeze', 'Unsqueeze'];

/**
 * @param {string} place for messages
 * @param {Node[]} nodes
 * @param {string | undefined} wanted
 * @returns {Lookup}
 */
export function findLookup(place, nodes, wanted) {
  /** @type {Map<string, string>} */
  const origins = new Map();
  const origin = (/** @type {string} */ name) => origins.get(name) ?? name;
  // A graph lists each node after those that feed it.
  for (const { op, inputs, outputs } of nodes) {
    if (TRANSPARENT.includes(op) && inputs[0]) origins.set(outputs[0], origin(inputs[0]));
  }
  const operands = (/** @type {Node} */ node) => node.inputs.map(origin);

  const gathers = nodes.filter(
    ({ op, inputs }) => (op === 'Gather' || op === 'GatherBlockQuantized') && inputs.length > 1,
  );
  const ofIds = gathers.filter((node) => operands(node)[1].endsWith('input_ids'));
  const tablesOf = (/** @type {Node[]} */ some) => [...new Set(some.map((n) => operands(n)[0]))];
  if (wanted === undefined && ofIds.length === 0) {
    const advice = 'a model with an embed_tokens file keeps its table there';
    throw badFile(place, `looks up no table by input_ids: ${advice}, or set the tensor option`);
  }
  const name = chooseTensor(place, tablesOf(gathers), wanted, tablesOf(ofIds));
  const gather = /** @type {Node} */ (gathers.find((node) => operands(node)[0] === name));

  /** @type {(node: Node, attribute: string, usual: number, allowed: number[]) => void} */
  const checkAttribute = ({ op, attributes }, attribute, usual, allowed) => {
    const value = attributes.get(attribute) ?? usual;
    if (allowed.includes(value)) return;
    throw badFile(
      `${listed([name])} in ${place}`,
      `is read by ${op} with ${attribute} ${value}, which is not supported`,
    );
  };

  if (gather.op === 'GatherBlockQuantized') {
    checkAttribute(gather, 'gather_axis', 0, [0]);
    checkAttribute(gather, 'quantize_axis', 1, [1, -1]);
    checkAttribute(gather, 'bits', 4, [2, 4, 8]);
    const [data, , scales, zeros] = operands(gather);
    const { block_size: size = 128, bits = 4 } = Object.fromEntries(gather.attributes);
    return { data, scales, zeros, blocks: { size, bits } };
  }
  checkAttribute(gather, 'axis', 0, [0]);

  // The whole table may be scaled before the lookup, or the rows after it.
  const before = nodes.find(({ outputs }) => outputs[0] === name);
  if (before?.op === 'Mul' || before?.op === 'DequantizeLinear') {
    const [data, scales, zeros] = operands(before);
    return { data, scales, zeros };
  }
  const after = nodes.find(
    (node) => node.op === 'DequantizeLinear' && operands(node)[0] === gather.outputs[0],
  );
  const [, scales, zeros] = after ? operands(after) : [];
  return { data: name, scales, zeros };
}
