// JSON Schema to terms, in three steps: read.js reads keywords into conditions, solver.js multiplies
// conditions out into shapes, and writer.js spells shapes.
import { createBudget } from '../regex/budget.js';
import { invalid, nameOf, unsupported } from './limits.js';
import { Reader } from './read.js';
import { Solver } from './solver.js';
import { toJsonSchema } from './standard.js';
import { Writer } from './writer.js';

/**
 * The JSON texts to allow for a schema. Each is valid, though not every valid text is among them.
 * @param {unknown} source JSON Schema, or an object with the Standard JSON Schema interface
 * @param {{ loose?: boolean }} [options]
 * @returns {import('../terms.js').Term}
 */
export function schemaTerm(source, { loose = false } = {}) {
  const schema = toJsonSchema(source);
  const budget = createBudget(nameOf);
  const condition = new Reader(schema, budget).read({ schema, path: '#' });
  const writer = new Writer(new Solver(loose, budget));
  const obstacle = writer.obstacleOf(condition);
  if (obstacle?.isUnsupported)
    throw unsupported(obstacle.path, `is not supported: ${obstacle.reason}`);
  if (obstacle) throw invalid(obstacle.path, `allows no value: ${obstacle.reason}`);
  return writer.write(condition);
}
