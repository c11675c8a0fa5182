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
// The stages of a member: before its comma, after its opening quote, and once its key is chosen.
// Past the last named key, CHOSEN is where the other keys loop.
const [BEFORE, OPENED, CHOSEN, STAGES] = [0, 1, 2, 3];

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
    const needed = min - required.size;
    const available = countKeys(others, needed);
    // The matcher plans an ending with the shortest keys, so those must not run out on the way.
    /** @param {number} count */
    const having = (count) => others.filter((one) => countKeys([one], count) >= count);
    const usable = needed > 0 ? having(1) : others;
    const ample = needed > 1 ? having(needed) : [];
    const keys = { members, others: usable, early: ample.length > 0 ? ample : usable };
    return spellMembers(writer, shape, { ...keys, firsts, except, available });
  }

  return { obstacle, spell };
}

/**
 * @param {Writer} writer
 * @param {ObjectShape} shape
 * @param {object} keys
 * @param {{ key: string, value: Condition }[]} keys.members the named keys
 * @param {KeyClass[]} keys.others
 * @param {KeyClass[]} keys.early those of the others that may leave the minimum still unmet
 * @param {KeyClass[]} keys.firsts what the first of the others is, if a witness is needed
 * @param {string[]} keys.except the texts that no other key may be
 * @param {number} keys.available how many others there are, as far as the minimum needs them
 */
function spellMembers(writer, shape, { members, others, early, firsts, except, available }) {
  const { min, max, required, witnesses, path } = shape;
  const { space, comma, colon } = writer.marks;
  // Members are counted as far as the minimum and the commas need.
  const most = Math.max(min, 1);
  writer.solver.spend((members.length + 1) * (most + 1), path);

  // Each of these has one term for an object's first member, and one for the later ones.
  const leads = [space, comma].map((mark) => (max < Infinity ? seq([TICK, mark]) : mark));
  const openings = leads.map((lead) => seq([lead, '"']));
  const memberOf = (/** @type {KeyClass[]} */ classes) =>
    leads.map((lead) =>
      alt(
        classes.map(({ keys, value }) => {
          const key =
            keys.kind === 'string'
              ? writer.solver.strings.term(keys, 'canonical')
              : writer.spell(keys);
          return seq([distinct(key, { lead, except }), colon, writer.termOf(value)]);
        }),
      ),
    );
  const other = memberOf(others);
  const earlyOther = early.length < others.length ? memberOf(early) : other;

  /** @type {import('../terms.js').GraphState[]} */
  const states = [];
  /** @type {number[]} */
  const numbers = [];
  /** @type {(stage: number, index: number, count: number) => number} */
  const stateAt = (stage, index, count) =>
    (numbers[(index * (most + 1) + Math.min(count, most)) * STAGES + stage] ??=
      states.push({ edges: [], accepts: false }) - 1);
  /** @type {(from: number, term: Term, to: number) => void} */
  const link = (from, term, to) => void states[from].edges.push([term, to]);
  stateAt(BEFORE, 0, 0);

  // Where others are counted on to reach a minimum, they come last.
  const isMixed =
    writer.isLoose &&
    others.length > 0 &&
    witnesses.length === 0 &&
    min <= Math.max(required.size, 1);
  const lastRequired = members.findLastIndex(({ key }) => required.has(key));
  const end = members.length;
  let fewest = 0;
  members.forEach(({ key, value }, index) => {
    const member = seq([JSON.stringify(key).slice(1), colon, writer.termOf(value)]);
    for (let count = fewest; count <= Math.min(isMixed ? most : index, most); count++) {
      const [before, opened] = [stateAt(BEFORE, index, count), stateAt(OPENED, index, count)];
      const chosen = stateAt(CHOSEN, index, count + 1);
      // The comma and the quote come before the choice of a key, so that one of each serves them all.
      link(before, openings[Math.sign(count)], opened);
      link(opened, EMPTY, chosen);
      if (states[chosen].edges.length === 0)
        link(chosen, member, stateAt(BEFORE, index + 1, count + 1));
      if (!required.has(key)) link(opened, EMPTY, stateAt(OPENED, index + 1, count));
      if (isMixed) link(before, other[Math.sign(count)], stateAt(BEFORE, index, count + 1));
      if (index > lastRequired) link(before, EMPTY, stateAt(BEFORE, end, count));
    }
    if (required.has(key)) fewest = Math.min(fewest + 1, most);
  });

  const first = witnesses.length > 0 && memberOf(firsts);
  for (let count = fewest; count <= most; count++) {
    const [before, after] = [stateAt(BEFORE, end, count), stateAt(CHOSEN, end, count)];
    const next = stateAt(CHOSEN, end, count + 1);
    if (!first && count + available >= min) link(before, EMPTY, after);
    if (first && count + Math.max(available, 1) >= min) link(before, first[Math.sign(count)], next);
    link(after, (count + 1 < min ? earlyOther : other)[Math.sign(count)], next);
    states[after].accepts = count >= min;
  }
  const body = seq(['{', graph(states), space, '}']);
  return writer.isCanonical ? rule(body) : body;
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
