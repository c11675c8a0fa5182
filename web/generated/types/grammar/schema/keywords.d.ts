/** Checks that each keyword has a value of the right kind, so that the reader need not. */
export function checkKeywords({ schema, path }: Place): void;
/** The schemas in the array or object that `keyword` holds, with their keys. */
export function partsOf(place: Place, keyword: string): {
    schema: any;
    path: string;
    key: string;
}[];
/** @typedef {import('./references.js').Place} Place */
export const REFERENCE_KEYWORDS: string[];
/** @type {(place: Place, key: string | number) => Place} */
export const partOf: (place: Place, key: string | number) => Place;
export function itemKeywords(schema: Record<string, any>): string[];
export type Place = import("./references.js").Place;
