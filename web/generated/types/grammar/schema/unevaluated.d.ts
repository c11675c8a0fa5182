export function readUnevaluated(reader: Reader, place: Place, keyword: string): Condition;
export type Condition = import("./conditions.js").Condition;
export type Place = import("./references.js").Place;
export type Reader = import("./read.js").Reader;
/**
 * the schemas that apply under some conditions
 */
export type Case = {
    when: Condition[];
    places: Place[];
};
