// Reads the keywords of every draft, from 4 to 2020-12, into conditions.
import { mustBe } from '../../core/checks.js';
import {
  ALWAYS,
  EVERY_TYPE,
  NEVER,
  NO_KEYS,
  all,
  any,
  array,
  between,
  constants,
  having,
  ifOfType,
  lacking,
  not,
  number,
  object,
  string,
} from './conditions.js';
import { adjacent } from './decimals.js';
import { FORMATS } from './formats.js';
import { REFERENCE_KEYWORDS, checkKeywords, itemKeywords, partOf, partsOf } from './keywords.js';
import { MAX_DEPTH, nameOf, unsupported } from './limits.js';
import { References, isContainer, pathTo } from './references.js';
import { readPattern } from './strings.js';
import { readUnevaluated } from './unevaluated.js';

/**
 * @typedef {import('./conditions.js').Condition} Condition
 * @typedef {import('./conditions.js').Shape} Shape
 * @typedef {import('./references.js').Place} Place
 */

/** @type {Record<string, RegExp>} */
const KEYWORDS_OF_TYPE = {
  object: /^(properties|required|propertyNames|(pattern|additional|min|max)Properties)$/,
  array: /^(items|contains|(prefix|unique|min|max)Items)$/,
  string: /^(pattern|(min|max)Length)$/,
  number: /^(multipleOf|m(in|ax)imum|exclusiveM(in|ax)imum)$/,
};

export class Reader {
  /** @type {Map<object, Condition>} */
  #conditions = new Map();
  /** @type {Map<string, import('./conditions.js').Pattern>} */
  #patterns = new Map();
  #depth = 0;

  /**
   * @param {unknown} root
   * @param {import('./solver.js').Spend} spend
   */
  constructor(root, spend) {
    this.references = new References(root);
    this.spend = spend;
  }

  /**
   * A keyword that is left out reads as `true`.
   * @type {(place: Place) => Condition}
   */
  read(place) {
    const { schema, path } = place;
    if (schema === true || schema === undefined) return ALWAYS;
    if (schema === false) return NEVER;
    let condition = this.#conditions.get(schema);
    if (!condition) {
      condition = this.nested(path, () => this.#readKeywords(place));
      this.#conditions.set(schema, condition);
    }
    return condition;
  }

  /**
   * Runs `work` one level deeper.
   * @template T
   * @param {string} path
   * @param {() => T} work
   */
  nested(path, work) {
    this.spend(10, path);
    if (++this.#depth > MAX_DEPTH) throw unsupported(path, `is more than ${MAX_DEPTH} deep`);
    const result = work();
    this.#depth--;
    return result;
  }

  /** The strings that have a match of `source`. */
  matching(/** @type {string} */ source, /** @type {string} */ path) {
    const pattern = this.#patterns.get(source) ?? readPattern(source, path, this.spend);
    this.#patterns.set(source, pattern);
    return string({ patterns: [pattern], path });
  }

  /** @type {(place: Place) => Condition} */
  #readKeywords(place) {
    const { schema, path } = place;
    if (isContainer(schema) && this.references.standsAlone(schema))
      return this.#readReference(place, '$ref');
    checkKeywords(place);
    const keywords = Object.keys(schema).filter((keyword) => schema[keyword] !== undefined);
    const parts = keywords.map((keyword) => this.#readKeyword(place, keyword));
    // The parts stay in the schema's order, and so do the properties that they name.
    parts.splice(Math.max(keywords.indexOf('properties'), 0), 0, this.#readTypes(place, keywords));
    return all(parts, path);
  }

  /**
   * Reads a keyword that is not about just one type.
   * @type {(place: Place, keyword: string) => Condition}
   */
  #readKeyword(place, keyword) {
    const { schema, path } = place;
    const read = (/** @type {string} */ key) => this.read(partOf(place, key));
    const readEach = () => partsOf(place, keyword).map((part) => this.read(part));
    if (REFERENCE_KEYWORDS.includes(keyword)) return this.#readReference(place, keyword);
    switch (keyword) {
      case 'const':
        return this.#readValues([schema.const], pathTo(path, keyword));
      case 'enum':
        return this.#readValues(schema.enum, pathTo(path, keyword));
      case 'format':
        return readFormat(schema.format, path);
      case 'allOf':
        return all(readEach(), path);
      case 'anyOf':
        return any(readEach(), path);
      case 'oneOf':
        return this.#exactlyOne(readEach(), place);
      case 'not':
        return not(read('not'));
      case 'if':
        return any([all([read('if'), read('then')]), all([read('else'), not(read('if'))])], path);
      case 'dependencies':
      case 'dependentRequired':
      case 'dependentSchemas':
        return all(
          partsOf(place, keyword).map((part) => this.#readDependency(part)),
          path,
        );
      case 'unevaluatedItems':
      case 'unevaluatedProperties':
        return readUnevaluated(this, place, keyword);
    }
    return ALWAYS;
  }

  /** @type {(place: Place, keyword: string) => Condition} */
  #readReference(place, keyword) {
    const target = this.references.resolve(place, keyword);
    return { kind: 'ref', target: () => this.read(target), path: place.path };
  }

  /** @type {(branches: Condition[], place: Place) => Condition} */
  #exactlyOne(branches, { schema, path }) {
    // A long list of constants with titles is common, and its branches need not be compared.
    const values = new Set(schema.oneOf.map((/** @type {any} */ branch) => branch?.const));
    const areScalars = [...values].every((value) => value !== undefined && !isContainer(value));
    if (areScalars && values.size === branches.length) return any(branches, path);

    this.spend(branches.length ** 2, pathTo(path, 'oneOf'));
    const rivalsOf = (/** @type {number} */ index) =>
      any(
        branches.filter((_, other) => other !== index),
        path,
      );
    return any(
      branches.map((branch, index) => all([branch, not(rivalsOf(index))])),
      path,
    );
  }

  /** @type {(dependency: Place & { key: string }) => Condition} */
  #readDependency(dependency) {
    const { key, schema, path } = dependency;
    const consequence = Array.isArray(schema)
      ? object({ required: new Set(schema) })
      : this.read(dependency);
    return any([ifOfType(lacking(key)), all([having(key), consequence])], path);
  }

  /** @type {(values: any[], path: string) => Condition} */
  #readValues(values, path) {
    this.spend(values.length, path);
    const scalars = values.filter((value) => !isContainer(value));
    for (const value of scalars) {
      const isJson =
        value === null || Number.isFinite(value) || /string|boolean/.test(typeof value);
      if (!isJson) throw mustBe(nameOf(path), 'JSON', value);
    }
    const read = (/** @type {unknown} */ part) =>
      this.nested(path, () => this.#readValues([part], path));
    const containers = values.filter(isContainer).map((value) => {
      if (Array.isArray(value))
        return array({ prefix: value.map(read), min: value.length, max: value.length, path });
      const keys = new Set(Object.keys(value));
      const members = new Map([...keys].map((key) => [key, read(value[key])]));
      const rules = [{ keys: ALWAYS, except: keys, value: NEVER }];
      return object({ values: members, listed: keys, required: keys, rules, path });
    });
    return any([constants(scalars, path), ...containers], path);
  }

  /**
   * Reads `type`, with the keywords that are about one type.
   * @type {(place: Place, keywords: string[]) => Condition}
   */
  #readTypes(place, keywords) {
    const { schema, path } = place;
    /** @type {(type: string) => Shape} */
    const readType = (type) => {
      if (type === 'object') return this.#readObject(place);
      if (type === 'array') return this.#readArray(place);
      if (type === 'string') return this.#readString(place);
      if (type === 'null') return constants([null], path);
      if (type === 'boolean') return constants([true, false], path);
      return readNumber(place, type === 'integer');
    };
    if (schema.type)
      return any([schema.type, schema.nullable ? 'null' : []].flat().map(readType), path);

    const implied = EVERY_TYPE.filter(({ kind }) =>
      keywords.some((key) => KEYWORDS_OF_TYPE[kind]?.test(key)),
    );
    if (implied.length === 0) return ALWAYS;
    return any(
      EVERY_TYPE.map((type) =>
        implied.includes(type) ? { ...readType(type.kind), isImplied: true } : type,
      ),
      path,
    );
  }

  /** @type {(place: Place) => Shape} */
  #readString({ schema, path }) {
    const { minLength: min = 0, maxLength: max = Infinity, pattern } = schema;
    const patterns = pattern ? this.matching(pattern, pathTo(path, 'pattern')).patterns : [];
    return string({ min, max, patterns, path });
  }

  /** @type {(place: Place) => Shape} */
  #readArray(place) {
    const { schema, path } = place;
    const {
      minItems: min = 0,
      maxItems: max = Infinity,
      minContains = 1,
      maxContains = Infinity,
    } = schema;
    const [prefix, rest] = itemKeywords(schema);
    const item = this.read(partOf(place, 'contains'));
    return array({
      min,
      max,
      prefix: partsOf(place, prefix).map((part) => this.read(part)),
      rest: this.read(partOf(place, rest)),
      isUnique: schema.uniqueItems === true,
      counts:
        schema.contains === undefined
          ? []
          : [{ from: 0, item, min: minContains, max: maxContains }],
      path,
    });
  }

  /** @type {(place: Place) => Shape} */
  #readObject(place) {
    const { schema, path } = place;
    const { minProperties: min = 0, maxProperties: max = Infinity } = schema;
    const values = new Map(partsOf(place, 'properties').map((part) => [part.key, this.read(part)]));
    const listed = new Set(values.keys());
    /** @type {import('./conditions.js').KeyRule[]} */
    const rules = partsOf(place, 'patternProperties').map((part) => ({
      keys: this.matching(part.key, part.path),
      except: NO_KEYS,
      value: this.read(part),
      invites: true,
    }));
    if (schema.additionalProperties !== undefined) {
      const keys = all(rules.map((rule) => not(rule.keys)));
      const value = this.read(partOf(place, 'additionalProperties'));
      rules.push({ keys, except: listed, value, invites: value !== NEVER });
    }
    if (schema.propertyNames !== undefined) {
      rules.push({
        keys: not(this.read(partOf(place, 'propertyNames'))),
        except: NO_KEYS,
        value: NEVER,
      });
    }
    const isListed = schema.properties || schema.patternProperties;
    return object({
      min,
      max,
      values,
      listed: isListed && listed,
      required: new Set(schema.required),
      rules,
      path,
    });
  }
}

/** @type {(place: Place, isInteger: boolean) => Shape} */
function readNumber({ schema, path }, isInteger) {
  /** In draft 4, `exclusive` is a flag on the other bound. */
  const tightest = (
    /** @type {number} */ bound,
    /** @type {unknown} */ exclusive,
    /** @type {number} */ inward,
  ) => {
    const open = exclusive === true ? bound : exclusive;
    return typeof open === 'number' && open * inward >= bound * inward
      ? adjacent(open, inward)
      : bound;
  };
  return number({
    min: tightest(schema.minimum ?? -Infinity, schema.exclusiveMinimum, 1),
    max: tightest(schema.maximum ?? Infinity, schema.exclusiveMaximum, -1),
    steps: [isInteger && 1, schema.multipleOf].filter(Boolean),
    path,
  });
}

/** @type {(name: unknown, path: string) => Condition} */
function readFormat(name, path) {
  if (name === 'int32' || name === 'int64') {
    const bound = name === 'int32' ? 2 ** 31 : 2 ** 63;
    return between(ifOfType(number({ min: -bound, max: bound - 1, steps: [1] })), ALWAYS, path);
  }
  const format = FORMATS.get(name);
  if (!format) return ALWAYS;
  const { pattern, sign = '', maxLength: max = Infinity } = format;
  format.read ??= [`^(${pattern})$`, sign].map((source) => readPattern(source, path, () => {}));
  const [narrow, wide] = format.read;
  return between(
    ifOfType(string({ patterns: [narrow], max, isImplied: true, path })),
    ifOfType(string({ patterns: [wide], path })),
    path,
  );
}
