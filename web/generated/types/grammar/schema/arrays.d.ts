export function placeCounts(solver: import("./solver.js").Solver, shape: ArrayShape): Shape[];
export function planArray(writer: Writer, shape: ArrayShape): import("./writer.js").Plan;
export function checkOneOrder(writer: Writer, shapes: Shape[]): void;
export type Term = import("../terms.js").Term;
export type ArrayShape = import("./conditions.js").ArrayShape;
export type Shape = import("./conditions.js").Shape;
export type Writer = import("./writer.js").Writer;
