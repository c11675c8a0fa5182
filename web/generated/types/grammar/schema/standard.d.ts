/**
 * The JSON Schema of an object with the Standard JSON Schema interface, such as Zod's. Anything
 * else is returned as it is.
 * @param {any} schema
 * @returns {unknown}
 */
export function toJsonSchema(schema: any): unknown;
