// Types only: the type of the values that a schema allows, as far as TypeScript can tell it.

/**
 * A Standard Schema, as Zod's are, names its own type. The reply is its input, before any transform.
 * @template Schema
 * @typedef {Schema extends { '~standard': { types?: { input: infer Input } | undefined } } ? Input
 *   : Schema extends { nullable: true } ? JsonValueOf<Schema> | null
 *   : JsonValueOf<Schema>} ValueOf
 */

/**
 * @template Schema
 * @typedef {Schema extends { const: infer Value } ? Value
 *   : Schema extends { enum: readonly (infer Value)[] } ? Value
 *   : Schema extends { type: readonly (infer Type)[] } ? OfType<Type, Schema>
 *   : Schema extends { type: infer Type } ? OfType<Type, Schema>
 *   : Schema extends { anyOf: readonly (infer One)[] } | { oneOf: readonly (infer One)[] } ? ValueOf<One>
 *   : any} JsonValueOf
 */

/**
 * @template Type, Schema
 * @typedef {Type extends 'string' ? string
 *   : Type extends 'number' | 'integer' ? number
 *   : Type extends 'boolean' ? boolean
 *   : Type extends 'null' ? null
 *   : Type extends 'array' ? ArrayOf<Schema>
 *   : Type extends 'object' ? ObjectOf<Schema>
 *   : any} OfType
 */

/**
 * @template Schema
 * @typedef {Schema extends { prefixItems: unknown } ? any[]
 *   : Schema extends { items: infer Items } ? ValueOf<Items>[]
 *   : any[]} ArrayOf
 */

/**
 * @template Schema
 * @typedef {Schema extends { required: readonly (infer Key)[] } ? (string extends Key ? never : Key) : never} RequiredOf
 */

/**
 * @template Schema
 * @typedef {Schema extends { properties: infer All }
 *   ? { -readonly [Key in keyof All & RequiredOf<Schema>]: ValueOf<All[Key]> }
 *     & { -readonly [Key in Exclude<keyof All, RequiredOf<Schema>>]?: ValueOf<All[Key]> }
 *   : Record<string, any>} ObjectOf
 */

export {};
