// Spells arrays.
import { EMPTY, TICK, alt, distinct, graph, rule, seq } from '../terms.js';
import { ALWAYS, NEVER, all, any, array, copies, itemAt, namedKeys, not } from './conditions.js';
import { MAX_MINIMUM, MAX_WAYS, unsupported } from './limits.js';

/**
 * @typedef {import('../terms.js').Term} Term
 * @typedef {import('./conditions.js').ArrayShape} ArrayShape
 * @typedef {import('./conditions.js').Shape} Shape
 * @typedef {import('./writer.js').Writer} Writer
 */

/** An item that an array must contain comes among its first few, or right after its prefix. */
const FIRST_FEW = 4;

/**
 * Narrows `contains` to shapes that have the items at fixed places, one after the other.
 * @type {(solver: import('./solver.js').Solver, shape: ArrayShape) => Shape[]}
 */
export function placeCounts(solver, shape) {
  if (shape.counts.length === 0) return [shape];
  /** @type {Shape[]} */
  let shapes = [{ ...shape, counts: [] }];
  let length = shape.prefix.length;
  for (const { from, item, min, max } of shape.counts) {
    if (min > Math.min(max, MAX_MINIMUM)) return [];
    const other = max < Infinity ? not(item) : ALWAYS;
    const spare = max < Infinity ? copies(Math.min(max - min, MAX_WAYS), ALWAYS) : [];
    const last = min > 0 ? Math.max(length, from + FIRST_FEW - 1) : from;
    const ways = Array.from({ length: Math.min(last - from + 1, MAX_WAYS) }, (_, skipped) => {
      const prefix = [
        ...copies(from, ALWAYS),
        ...copies(skipped, other),
        ...copies(min, item),
        ...spare,
      ];
      return array({ prefix, rest: other, min: min && from + skipped + min });
    });
    shapes = solver.refine(shapes, any(ways), 'narrow').slice(0, MAX_WAYS);
    length = Math.max(length, from) + min;
  }
  return shapes;
}

/** @type {(writer: Writer, shape: ArrayShape) => import('./writer.js').Plan} */
export function planArray(writer, shape) {
  const { min, max, prefix, path } = shape;
  const isUnique = shape.isUnique && max > 1;
  if (isUnique && writer.isCanonical)
    throw unsupported(path, 'has uniqueItems within an item under uniqueItems');
  const itemWriter = isUnique ? writer.canonical : writer;

  function obstacle() {
    if (min > MAX_MINIMUM)
      return { path, reason: `it needs more than ${MAX_MINIMUM} items`, isUnsupported: true };
    for (let index = 0; index < min && index <= prefix.length; index++) {
      const found = itemWriter.obstacleOf(itemAt(shape, index), path);
      if (found) return found;
    }
    if (isUnique && !hasEnoughValues(itemWriter, shape)) {
      return {
        path,
        reason: 'it needs more unique items than there are',
        isUnsupported: prefix.length > 0,
      };
    }
  }

  function spell() {
    const { space, comma } = writer.marks;
    const hasTicks = max < Infinity && !writer.isCanonical;
    const tick = hasTicks ? TICK : EMPTY;
    if (isUnique)
      checkApart(
        itemWriter,
        [...prefix, shape.rest].flatMap((item) => itemWriter.shapesOf(item)),
      );

    /** @type {(index: number) => Term} */
    const itemTerm = (index) => {
      const item = itemAt(shape, index);
      const lead = seq([tick, index > 0 ? comma : space]);
      if (!isUnique) return seq([lead, writer.termOf(item)]);
      return alt(
        itemWriter.shapesOf(item).map((one) => distinct(uniqueTerm(itemWriter, one), { lead })),
      );
    };

    // State n is after n items. The last state stands for any more too.
    const isOpenEnded = hasTicks || max === Infinity;
    const last = Math.min(
      max,
      isOpenEnded ? Math.max(prefix.length, min, 1) : Math.max(min, MAX_WAYS * 8),
    );
    writer.solver.spend(last * 5, path);
    const states = Array.from({ length: last + 1 }, (_, count) => {
      /** @type {[Term, number][]} */
      const edges =
        count < last || (isOpenEnded && count < max)
          ? [[itemTerm(count), Math.min(count + 1, last)]]
          : [];
      return { edges, accepts: count >= min };
    });
    const body = seq(['[', graph(states), space, ']']);
    return writer.isCanonical ? rule(body) : body;
  }

  return { obstacle, spell };
}

/** A string that is a whole item may count its length with ticks. */
function uniqueTerm(/** @type {Writer} */ writer, /** @type {Shape} */ shape) {
  return shape.kind === 'string' && !writer.obstacleIn(shape)
    ? writer.solver.strings.term(shape, 'canonical')
    : writer.spell(shape);
}

/**
 * Whether each item that is needed has a value left, whichever the earlier items took.
 * @type {(writer: Writer, shape: ArrayShape) => boolean}
 */
function hasEnoughValues(writer, shape) {
  const { min, prefix } = shape;
  for (let index = 0; index < min; index++) {
    // The items after the prefix are alike, so the last of them decides.
    if (index >= prefix.length) index = min - 1;
    const item = itemAt(shape, index);
    const apart = prefix
      .slice(0, index)
      .filter((earlier) => writer.solver.conflictOf(all([earlier, item])));
    const needed = index + 1 - apart.length;
    if (needed < 2) continue;
    const texts = writer.shapesOf(item).flatMap((one) => writer.examples(one, needed));
    if (new Set(texts).size < needed) return false;
  }
  return true;
}

/**
 * Two shapes that share an object could spell it with its keys in two orders, and so pass it twice.
 * @type {(writer: Writer, shapes: Shape[]) => void}
 */
export function checkApart({ solver }, shapes) {
  const containers = [...new Set(shapes)].flatMap((shape) => {
    if (shape.kind !== 'object') return shape.kind === 'array' ? [shape] : [];
    const rules = [...shape.rules, { keys: ALWAYS, except: namedKeys(shape), value: NEVER }];
    return /** @type {Shape[]} */ ([{ ...shape, rules }]);
  });
  containers.forEach((shape, index) => {
    if (solver.refine(containers.slice(0, index), shape, 'wide').length === 0) return;
    throw unsupported(
      shape.path,
      'overlaps another alternative, which an item under uniqueItems cannot do',
    );
  });
}
