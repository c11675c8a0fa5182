// Finds what a $ref points to, within the one document. Nothing is ever fetched.
import { MAX_DEPTH, invalid, unsupported } from './limits.js';

/** @typedef {{ schema: any, path: string }} Place */

const DEFAULT_BASE = 'schema:/';
const DATA_KEYWORDS = ['const', 'enum', 'default', 'examples'];
const MAP_KEYWORDS =
  /^(properties|patternProperties|definitions|\$defs|dependencies|dependentSchemas)$/;

/** @type {(value: unknown) => value is Record<string, any>} */
export const isContainer = (value) => typeof value === 'object' && value !== null;

/** @type {(path: string, key: string | number) => string} */
export const pathTo = (path, key) =>
  `${path}/${String(key).replace(/[~/]/g, (mark) => (mark === '~' ? '~0' : '~1'))}`;

/** Splits `reference` into the absolute address of a document and a fragment. */
function locate(/** @type {string} */ reference, /** @type {string} */ base) {
  const [, address, fragment] = /** @type {string[]} */ (/^([^#]*)#?(.*)/s.exec(reference));
  try {
    return [address ? new URL(address, base).href : base, decodeURIComponent(fragment)];
  } catch {
    return [address || base, fragment];
  }
}

export class References {
  /** @type {Map<string, Place>} by address, or by address and anchor */
  #places = new Map();
  /** @type {Map<object, string>} */
  #bases = new Map();
  /** @type {Map<unknown, number>} how many schemas declare each dynamic anchor */
  #dynamicAnchors = new Map();
  #root;
  #ignoresSiblings;

  /** @param {any} root */
  constructor(root) {
    this.#root = { schema: root, path: '#' };
    this.#ignoresSiblings = typeof root?.$schema === 'string' && root.$schema.includes('draft-0');
  }

  /** Before draft 2019-09, a `$ref` stands for its whole schema. */
  standsAlone(/** @type {Record<string, any>} */ schema) {
    return this.#ignoresSiblings && typeof schema.$ref === 'string';
  }

  /**
   * @param {Place} from
   * @param {string} keyword `$ref`, `$dynamicRef` or `$recursiveRef`
   * @returns {Place}
   */
  resolve({ schema, path }, keyword) {
    if (this.#places.size === 0) {
      this.#places.set(DEFAULT_BASE, this.#root);
      this.#index(this.#root, DEFAULT_BASE, 0);
    }
    const reference = schema[keyword];
    const at = pathTo(path, keyword);
    const [address, fragment] = locate(reference, this.#bases.get(schema) ?? DEFAULT_BASE);
    const document = this.#places.get(address);
    if (!document)
      throw unsupported(at, `refers to ${reference}, outside the schema, which is never fetched`);
    const anchor = keyword === '$recursiveRef' || (keyword === '$dynamicRef' && fragment);
    if (anchor && (this.#dynamicAnchors.get(anchor) ?? 0) > 1) {
      throw unsupported(at, 'has more than one dynamic anchor to choose from');
    }
    // Older schemas often give a part an id, and still point from it into the root.
    const place = /^\/|^$/.test(fragment)
      ? (follow(document, fragment) ?? follow(this.#root, fragment))
      : this.#places.get(`${address}#${fragment}`);
    if (!place) throw invalid(at, `refers to ${reference}, which does not exist`);
    return place;
  }

  /** @type {(place: Place, base: string, depth: number, isMap?: boolean) => void} */
  #index(place, base, depth, isMap) {
    const { schema, path } = place;
    if (this.#bases.has(schema)) return;
    if (depth > 2 * MAX_DEPTH) throw unsupported(path, `is more than ${MAX_DEPTH} deep`);
    const id = schema.$id ?? schema.id;
    const register = (/** @type {string} */ key) =>
      this.#places.has(key) || this.#places.set(key, place);
    if (typeof id === 'string' && (depth === 0 || !this.standsAlone(schema))) {
      const [address, fragment] = locate(id, base);
      base = address;
      register(address);
      register(`${address}#${fragment}`);
    }
    for (const name of [schema.$anchor, schema.$dynamicAnchor]) {
      if (typeof name === 'string') register(`${base}#${name}`);
    }
    const dynamic = schema.$dynamicAnchor ?? schema.$recursiveAnchor;
    this.#dynamicAnchors.set(dynamic, (this.#dynamicAnchors.get(dynamic) ?? 0) + 1);
    this.#bases.set(schema, base);
    for (const [key, part] of Object.entries(schema)) {
      if (!isContainer(part) || (!isMap && DATA_KEYWORDS.includes(key))) continue;
      this.#index(
        { schema: part, path: pathTo(path, key) },
        base,
        depth + 1,
        !isMap && MAP_KEYWORDS.test(key),
      );
    }
  }
}

/** @type {(from: Place, pointer: string) => Place | undefined} */
function follow({ schema, path }, pointer) {
  for (const step of pointer.split('/').slice(1)) {
    const key = step.replaceAll('~1', '/').replaceAll('~0', '~');
    if (!isContainer(schema) || !Object.hasOwn(schema, key)) return;
    schema = schema[key];
  }
  return { schema, path: path + pointer };
}
