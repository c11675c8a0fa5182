/** What each view is a view of. */
const originals = new WeakMap();

/** @param {any} target a view, or anything else */
export const originalOf = (target) => originals.get(target) ?? target;

/**
 * A view of the target with some members replaced. The target itself does not change.
 * @param {any} target
 * @param {Record<string, any>} members
 * @returns {any}
 */
export function overlay(target, members) {
  const view = new Proxy(target, {
    get: (_, key, self) =>
      Object.hasOwn(members, key) ? Reflect.get(members, key) : Reflect.get(target, key, self),
    // A pipeline, a model or a tokenizer is a function that calls its own `_call`.
    apply: (_, __, args) => /** @type {any} */ (view)._call(...args),
  });
  originals.set(view, target);
  return view;
}
