export function planObject(writer: Writer, shape: ObjectShape): import("./writer.js").Plan;
export type Term = import("../terms.js").Term;
export type Condition = import("./conditions.js").Condition;
export type ObjectShape = import("./conditions.js").ObjectShape;
export type KeyRule = import("./conditions.js").KeyRule;
export type Shape = import("./conditions.js").Shape;
export type Writer = import("./writer.js").Writer;
/**
 * unnamed keys that fall under the same rules
 */
export type KeyClass = {
    keys: Shape;
    value: Condition;
    isInvited?: boolean;
};
