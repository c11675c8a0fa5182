import { SieveError } from '../../core/errors.js';

/**
 * The JSON Schema of an object with the Standard JSON Schema interface, such as Zod's. Anything
 * else is returned as it is.
 * @param {any} schema
 * @returns {unknown}
 */
export function toJsonSchema(schema) {
  const standard = schema?.['~standard'];
  // What `z.toJSONSchema` returns has the interface too, but may have been edited since.
  if (!standard || typeof schema.$schema === 'string') return schema;
  if (!standard.jsonSchema) {
    throw new SieveError(
      'UNSUPPORTED',
      `schema: this ${standard.vendor} schema lacks the Standard JSON Schema interface. Convert it to JSON Schema first`,
    );
  }
  try {
    // A reply is what the schema will be given to parse, so it is the input side that counts.
    return standard.jsonSchema.input({ target: 'draft-2020-12' });
  } catch (cause) {
    const reason = /** @type {Error} */ (cause).message;
    throw new SieveError('UNSUPPORTED', `schema has no JSON Schema: ${reason}`, { cause });
  }
}
