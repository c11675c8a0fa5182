export function all(parts: Condition[], path?: string): Condition;
export function not(part: Condition): Condition;
/**
 * @typedef {null | boolean | number | string} Scalar
 * @typedef {import('./strings.js').Pattern} Pattern
 *
 * @typedef {object} Origin
 * @property {string} [path] where in the schema it was read
 * @property {boolean} [isImplied] the schema has keywords for this type, but no `type`
 *
 * @typedef {Origin & { kind: 'constants', values: Set<Scalar> }} Constants
 * @typedef {Origin & { min: number, max: number }} Bounded by value, or by length or count
 * @typedef {Bounded & { kind: 'string', patterns: Pattern[], avoids: Pattern[], except: string[] }} StringShape
 *   matches each of `patterns` and none of `avoids`, and is none of `except`
 * @typedef {Bounded & { kind: 'number', steps: number[], avoids: number[] }} NumberShape
 *   a multiple of each of `steps`, and of none of `avoids`
 *
 * @typedef {{ from: number, item: Condition, min: number, max: number }} Count
 *   how many items, from an index on, meet a condition
 * @typedef {Bounded & { kind: 'array', prefix: Condition[], rest: Condition, isUnique: boolean,
 *   counts: Count[] }} ArrayShape
 *
 * @typedef {object} KeyRule
 * @property {Condition} keys the keys that it is about
 * @property {Set<string>} except but for these
 * @property {Condition} value
 * @property {boolean} [invites] the schema asks for such keys, and does not just put up with them
 *
 * @typedef {object} ObjectFields
 * @property {'object'} kind
 * @property {Map<string, Condition>} values what the value of a key must meet, if the key is there
 * @property {Set<string>} required
 * @property {Set<string>} [listed] the keys of `properties`, in order
 * @property {KeyRule[]} rules each holds for every key that it is about
 * @property {KeyRule[]} witnesses each holds for at least one key that it is about
 * @typedef {Bounded & ObjectFields} ObjectShape
 *
 * @typedef {Constants | StringShape | NumberShape | ArrayShape | ObjectShape} Shape
 * @typedef {Shape | Origin & (
 *   | { kind: 'all', parts: Condition[] }
 *   | { kind: 'any', parts: Condition[] }
 *   | { kind: 'not', part: Condition }
 *   | { kind: 'ref', target: () => Condition }
 *   | { kind: 'between', narrow: Condition, wide: Condition })} Condition
 *   `between` stands for a condition that is only known to lie between two others
 */
/** @type {Condition} */
export const ALWAYS: Condition;
/** @type {Condition} */
export const NEVER: Condition;
/** @type {Set<string>} */
export const NO_KEYS: Set<string>;
/** @type {(parts: Condition[], path?: string) => Condition} */
export const any: (parts: Condition[], path?: string) => Condition;
/** @type {(narrow: Condition, wide: Condition, path?: string) => Condition} */
export const between: (narrow: Condition, wide: Condition, path?: string) => Condition;
/** @type {(values: Iterable<Scalar>, path?: string) => Constants} */
export const constants: (values: Iterable<Scalar>, path?: string) => Constants;
/** @type {(fields?: Partial<StringShape>) => StringShape} */
export const string: (fields?: Partial<StringShape>) => StringShape;
/** @type {(fields?: Partial<NumberShape>) => NumberShape} */
export const number: (fields?: Partial<NumberShape>) => NumberShape;
/** @type {(fields?: Partial<ArrayShape>) => ArrayShape} */
export const array: (fields?: Partial<ArrayShape>) => ArrayShape;
/** @type {(fields?: Partial<ObjectShape>) => ObjectShape} */
export const object: (fields?: Partial<ObjectShape>) => ObjectShape;
/** Every JSON value is in one of these. */
export const EVERY_TYPE: (NumberShape | Constants | StringShape | ArrayShape | ObjectShape)[];
/** @type {(condition: Condition) => condition is Shape} */
export const isShape: (condition: Condition) => condition is Shape;
/** @type {(shape: Shape) => boolean} */
export const isWholeType: (shape: Shape) => boolean;
export function ifOfType(shape: Shape): Condition;
/** @type {(key: string, value?: Condition) => ObjectShape} */
export const having: (key: string, value?: Condition) => ObjectShape;
/** @type {(key: string) => ObjectShape} */
export const lacking: (key: string) => ObjectShape;
/** @type {(shape: ArrayShape, index: number) => Condition} */
export const itemAt: (shape: ArrayShape, index: number) => Condition;
/** @type {(count: number, condition: Condition) => Condition[]} */
export const copies: (count: number, condition: Condition) => Condition[];
export function namedKeys(shape: ObjectShape): Set<string>;
export type Scalar = null | boolean | number | string;
export type Pattern = import("./strings.js").Pattern;
export type Origin = {
    /**
     * where in the schema it was read
     */
    path?: string | undefined;
    /**
     * the schema has keywords for this type, but no `type`
     */
    isImplied?: boolean | undefined;
};
export type Constants = Origin & {
    kind: "constants";
    values: Set<Scalar>;
};
/**
 * by value, or by length or count
 */
export type Bounded = Origin & {
    min: number;
    max: number;
};
/**
 * matches each of `patterns` and none of `avoids`, and is none of `except`
 */
export type StringShape = Bounded & {
    kind: "string";
    patterns: Pattern[];
    avoids: Pattern[];
    except: string[];
};
/**
 * a multiple of each of `steps`, and of none of `avoids`
 */
export type NumberShape = Bounded & {
    kind: "number";
    steps: number[];
    avoids: number[];
};
/**
 * how many items, from an index on, meet a condition
 */
export type Count = {
    from: number;
    item: Condition;
    min: number;
    max: number;
};
export type ArrayShape = Bounded & {
    kind: "array";
    prefix: Condition[];
    rest: Condition;
    isUnique: boolean;
    counts: Count[];
};
export type KeyRule = {
    /**
     * the keys that it is about
     */
    keys: Condition;
    /**
     * but for these
     */
    except: Set<string>;
    value: Condition;
    /**
     * the schema asks for such keys, and does not just put up with them
     */
    invites?: boolean | undefined;
};
export type ObjectFields = {
    kind: "object";
    /**
     * what the value of a key must meet, if the key is there
     */
    values: Map<string, Condition>;
    required: Set<string>;
    /**
     * the keys of `properties`, in order
     */
    listed?: Set<string> | undefined;
    /**
     * each holds for every key that it is about
     */
    rules: KeyRule[];
    /**
     * each holds for at least one key that it is about
     */
    witnesses: KeyRule[];
};
export type ObjectShape = Bounded & ObjectFields;
export type Shape = Constants | StringShape | NumberShape | ArrayShape | ObjectShape;
/**
 * `between` stands for a condition that is only known to lie between two others
 */
export type Condition = Shape | (Origin & ({
    kind: "all";
    parts: Condition[];
} | {
    kind: "any";
    parts: Condition[];
} | {
    kind: "not";
    part: Condition;
} | {
    kind: "ref";
    target: () => Condition;
} | {
    kind: "between";
    narrow: Condition;
    wide: Condition;
}));
