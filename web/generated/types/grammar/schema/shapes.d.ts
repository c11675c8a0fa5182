/**
 * @param {TypeShape} a
 * @param {any} b of the same kind
 * @returns {TypeShape}
 */
export function intersect(a: TypeShape, b: any): TypeShape;
/** How many entries `shape` has, which is what it costs to copy. */
export function sizeOf(shape: TypeShape): number;
export function waysToFail(shape: Shape, within: Shape, isKeyOf: KeyTest): Condition[];
export type Condition = import("./conditions.js").Condition;
export type Shape = import("./conditions.js").Shape;
export type TypeShape = Exclude<Shape, import("./conditions.js").Constants>;
export type KeyTest = (keys: Condition, key: string) => boolean;
