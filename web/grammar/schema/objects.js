// Spells objects: the named keys in their order, and then any others.
import { EMPTY, TICK, alt, distinct, graph, rule, seq } from '../terms.js';
import { ALWAYS, NEVER, all, namedKeys, not, string } from './conditions.js';
import { MAX_ALTERNATIVES, unsupported } from './limits.js';

/**
 * @typedef {import('../terms.js').Term} Term
 * @typedef {import('./conditions.js').Condition} Condition
 * @typedef {import('./conditions.js').ObjectShape} ObjectShape
 * @typedef {import('./conditions.js').KeyRule} KeyRule
 * @typedef {import('./conditions.js').Shape} Shape
 * @typedef {import('./writer.js').Writer} Writer
 * @typedef {{ keys: Shape, value: Condition, isInvited?: boolean }} KeyClass
 *   unnamed keys that fall under the same rules
 */

const ANY_KEY = string();

/** @type {(writer: Writer, shape: ObjectShape) => import('./writer.js').Plan} */
export function planObject(writer, shape) {
  const { solver } = writer;
  const { min, max, required, listed, witnesses, path } = shape;
  if (writer.isCanonical && (!listed || max < Infinity)) {
    throw unsupported(
      path,
      'needs properties, and no maxProperties, to be an item under uniqueItems',
    );
  }
  const named = [...namedKeys(shape)];
  const excluded = [
    ...new Set([...named, ...[...shape.rules, ...witnesses].flatMap(({ except }) => [...except])]),
  ];
  const isListed = (/** @type {string} */ key) => listed?.has(key) || required.has(key);
  const takesAny = writer.isLoose || !listed || min > named.filter(isListed).length;
  const isWanted = (/** @type {string} */ key) =>
    takesAny || isListed(key) || shape.rules.some((rule) => rule.invites && rule.keys === ALWAYS);
  const members = (writer.isCanonical ? named : excluded)
    .filter(isWanted)
    .map((key) => ({ key, value: solver.valueOf(shape, key, 'narrow') }));

  const classes = writer.isCanonical ? [] : classesOf(writer, shape);
  const others = classes.filter(({ isInvited }) => isInvited || takesAny);
  // One key, the first of the others, stands witness for all that need one.
  const firsts =
    witnesses.length === 0
      ? others
      : classes.flatMap(({ keys, value }) =>
          solver
            .refine([keys], all(witnesses.map((rule) => rule.keys)), 'narrow')
            .map((narrower) => ({
              keys: narrower,
              value: all([value, ...witnesses.map((rule) => rule.value)]),
            })),
        );

  const canWrite = (/** @type {{ value: Condition }} */ { value }) => !writer.obstacleOf(value);
  const except = excluded.map((key) => JSON.stringify(key));
  /** How many keys `from` has, if that is below `enough`. */
  function countKeys(/** @type {KeyClass[]} */ from, /** @type {number} */ enough) {
    if (enough <= 0) return 0;
    const texts = new Set(
      from.filter(canWrite).flatMap(({ keys }) => writer.examples(keys, enough + except.length)),
    );
    for (const text of except) texts.delete(text);
    return texts.size;
  }

  function obstacle() {
    for (const { key, value } of members) {
      const found = required.has(key) && writer.obstacleOf(value, path);
      if (found) return found;
    }
    if (witnesses.length > 0 && (required.size >= max || countKeys(firsts, 1) === 0)) {
      return { path, reason: 'it needs a key that it forbids', isUnsupported: true };
    }
    if (min > required.size && members.filter(canWrite).length + countKeys(others, min) < min) {
      return { path, reason: 'it needs more properties than it allows' };
    }
  }

  function spell() {
    const { space, comma, colon } = writer.marks;
    const leadAfter = (/** @type {number} */ count) =>
      seq([max < Infinity ? TICK : EMPTY, count > 0 ? comma : space]);
    /** @type {(from: KeyClass[], count: number) => Term} */
    const otherMember = (from, count) =>
      alt(
        from.map(({ keys, value }) => {
          const key =
            keys.kind === 'string' ? solver.strings.term(keys, 'canonical') : writer.spell(keys);
          return seq([
            distinct(key, { lead: leadAfter(count), except }),
            colon,
            writer.termOf(value),
          ]);
        }),
      );

    // A state knows its place, and how many members are written, as far as that matters.
    const most = Math.max(min, 1);
    /** @type {import('../terms.js').GraphState[]} */
    const states = [];
    /** @type {Map<string, number>} */
    const numbers = new Map();
    const stateAt = (/** @type {string} */ place, /** @type {number} */ count) => {
      const key = `${place} ${Math.min(count, most)}`;
      if (!numbers.has(key)) numbers.set(key, states.push({ edges: [], accepts: false }) - 1);
      return /** @type {number} */ (numbers.get(key));
    };
    const link = (/** @type {number} */ from, /** @type {Term} */ term, /** @type {number} */ to) =>
      states[from].edges.push([term, to]);

    stateAt('before 0', 0);
    solver.spend((members.length + 1) * (most + 1), path);
    // Where others are counted on to reach a minimum, they come last.
    const isMixed =
      writer.isLoose &&
      others.length > 0 &&
      min <= Math.max(required.size, 1) &&
      witnesses.length === 0;
    const lastRequired = members.findLastIndex(({ key }) => required.has(key));
    members.forEach(({ key, value }, index) => {
      const member = seq([JSON.stringify(key).slice(1), colon, writer.termOf(value)]);
      for (let count = 0; count <= Math.min(index + Number(isMixed), most); count++) {
        // The comma and the quote come before the choice of a key, so that one of each serves them all.
        const [before, due] = [stateAt(`before ${index}`, count), stateAt(`due ${index}`, count)];
        const chosen = stateAt(`key ${index}`, count + 1);
        link(before, seq([leadAfter(count), '"']), due);
        if (isMixed)
          link(before, otherMember(others, count), stateAt(`before ${index}`, count + 1));
        link(due, EMPTY, chosen);
        if (count < most) link(chosen, member, stateAt(`before ${index + 1}`, count + 1));
        if (!required.has(key)) link(due, EMPTY, stateAt(`due ${index + 1}`, count));
        if (index > lastRequired) link(before, EMPTY, stateAt(`before ${members.length}`, count));
      }
    });

    const available = countKeys(others, min - required.size);
    for (let count = 0; count <= most; count++) {
      const [before, after] = [stateAt(`before ${members.length}`, count), stateAt('other', count)];
      if (witnesses.length === 0 && count + available >= min) link(before, EMPTY, after);
      if (witnesses.length > 0 && count + Math.max(available, 1) >= min) {
        link(before, otherMember(firsts, count), stateAt('other', count + 1));
      }
      link(after, otherMember(others, count), stateAt('other', count + 1));
      states[after].accepts = count >= min;
    }
    const body = seq(['{', graph(states), space, '}']);
    return writer.isCanonical ? rule(body) : body;
  }

  return { obstacle, spell };
}

/**
 * Splits the unnamed keys by the rules that they fall under, and leaves out those that are forbidden.
 * @type {(writer: Writer, shape: ObjectShape) => KeyClass[]}
 */
function classesOf({ solver }, { rules, path }) {
  /** @type {KeyClass[]} */
  let classes = [{ keys: ANY_KEY, value: ALWAYS }];
  for (const rule of rules) {
    classes = classes.flatMap((earlier) => {
      const value = all([earlier.value, rule.value]);
      const isInvited = earlier.isInvited || rule.invites;
      const keysOf = (/** @type {Condition} */ keys) =>
        solver.refine([earlier.keys], keys, 'narrow');
      const inside =
        rule.value === NEVER ? [] : keysOf(rule.keys).map((keys) => ({ keys, value, isInvited }));
      return [...inside, ...keysOf(not(rule.keys)).map((keys) => ({ ...earlier, keys }))];
    });
    if (classes.length > MAX_ALTERNATIVES)
      throw unsupported(path, `has more than ${MAX_ALTERNATIVES} kinds of key`);
  }
  return classes;
}
