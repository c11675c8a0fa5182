export class Solver {
    /**
     * @param {boolean} isLoose
     * @param {Spend} spend
     */
    constructor(isLoose: boolean, spend: Spend);
    isLoose: boolean;
    spend: Spend;
    strings: Strings;
    shapesOf(condition: Condition, side: Side): Shape[];
    refine(shapes: Shape[], condition: Condition, side: Side): Shape[];
    valueOf(shape: ObjectShape, key: string, side: Side): Condition;
    conflictOf(condition: Condition, path?: string): Conflict | undefined;
    conflictIn(shape: Shape): Conflict | undefined;
    nested<T>(path: string | undefined, work: () => T): T;
    #private;
}
export type Condition = import("./conditions.js").Condition;
export type Shape = import("./conditions.js").Shape;
export type ObjectShape = import("./conditions.js").ObjectShape;
export type Side = "narrow" | "wide";
/**
 * why there is no value
 */
export type Conflict = {
    path?: string;
    reason: string;
    isUnsupported?: boolean;
};
export type Spend = (steps: number, path?: string) => void;
import { Strings } from './strings.js';
