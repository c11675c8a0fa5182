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
  if (shape.counts.length === 0 || solver.conflictIn(shape)) return [shape];
  /** @type {Shape[]} */
  let shapes = [{ ...shape, counts: [] }];
  let length = shape.prefix.length;
  for (const { from, item, min, max } of shape.counts) {
    if (min > MAX_MINIMUM) return [];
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
    if (isUnique)
      checkOneOrder(
        itemWriter,
        [...prefix, shape.rest].flatMap((item) => itemWriter.shapesOf(item)),
      );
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
 * Throws if two of `shapes` could spell one object with its keys in two orders, since it could then
 * pass for two unique items.
 * @type {(writer: Writer, shapes: Shape[]) => void}
 */
export function checkOneOrder(writer, shapes) {
  const { solver } = writer;
  const checkParts = (/** @type {import('./conditions.js').Condition[]} */ parts) =>
    solver.nested(parts[0].path, () =>
      checkOneOrder(
        writer,
        parts.flatMap((part) => writer.shapesOf(part)),
      ),
    );
  const containers = [...new Set(shapes)].flatMap((shape) => {
    if (shape.kind !== 'object') return shape.kind === 'array' ? [shape] : [];
    const rules = [...shape.rules, { keys: ALWAYS, except: namedKeys(shape), value: NEVER }];
    return /** @type {Shape[]} */ ([{ ...shape, rules }]);
  });
  for (const [index, a] of containers.entries()) {
    for (const b of containers.slice(0, index)) {
      if (solver.refine([a], b, 'wide').length === 0) continue;
      if (a.kind === 'array' && b.kind === 'array')
        checkParts([a.rest, b.rest, ...a.prefix, ...b.prefix]);
      if (a.kind !== 'object' || b.kind !== 'object') continue;
      const [ofA, ofB] = [namedKeys(a), namedKeys(b)];
      const common = [...ofA].filter((key) => ofB.has(key));
      if ([...ofB].filter((key) => ofA.has(key)).some((key, at) => key !== common[at])) {
        throw unsupported(
          a.path,
          'has its keys in another order than an alternative does, under uniqueItems',
        );
      }
      for (const key of common)
        checkParts([a, b].map((shape) => solver.valueOf(shape, key, 'narrow')));
    }
  }
}
