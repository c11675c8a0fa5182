export class Reader {
    /**
     * @param {unknown} root
     * @param {import('./solver.js').Spend} spend
     */
    constructor(root: unknown, spend: import("./solver.js").Spend);
    references: References;
    spend: import("./solver.js").Spend;
    read(place: Place): Condition;
    /**
     * Runs `work` one level deeper.
     * @template T
     * @param {string} path
     * @param {() => T} work
     */
    nested<T>(path: string, work: () => T): T;
    /** The strings that have a match of `source`. */
    matching(source: string, path: string): import("./conditions.js").StringShape;
    #private;
}
export type Condition = import("./conditions.js").Condition;
export type Shape = import("./conditions.js").Shape;
export type Place = import("./references.js").Place;
import { References } from './references.js';
