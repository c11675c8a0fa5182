/**
 * The JSON texts to allow for a schema. Each is valid, though not every valid text is among them.
 * @param {unknown} source JSON Schema, or an object with the Standard JSON Schema interface
 * @param {{ loose?: boolean }} [options]
 * @returns {import('../terms.js').Term}
 */
export function schemaTerm(source: unknown, { loose }?: {
    loose?: boolean;
}): import("../terms.js").Term;
