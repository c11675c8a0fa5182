/**
 * A Standard Schema, as Zod's are, names its own type. The reply is its input, before any transform.
 */
export type ValueOf<Schema> = Schema extends {
    "~standard": {
        types?: {
            input: infer Input;
        } | undefined;
    };
} ? Input : Schema extends {
    nullable: true;
} ? JsonValueOf<Schema> | null : JsonValueOf<Schema>;
export type JsonValueOf<Schema> = Schema extends {
    const: infer Value;
} ? Value : Schema extends {
    enum: readonly (infer Value)[];
} ? Value : Schema extends {
    type: readonly (infer Type)[];
} ? OfType<Type, Schema> : Schema extends {
    type: infer Type;
} ? OfType<Type, Schema> : Schema extends {
    anyOf: readonly (infer One)[];
} | {
    oneOf: readonly (infer One)[];
} ? ValueOf<One> : any;
export type OfType<Type, Schema> = Type extends "string" ? string : Type extends "number" | "integer" ? number : Type extends "boolean" ? boolean : Type extends "null" ? null : Type extends "array" ? ArrayOf<Schema> : Type extends "object" ? ObjectOf<Schema> : any;
export type ArrayOf<Schema> = Schema extends {
    prefixItems: unknown;
} ? any[] : Schema extends {
    items: infer Items;
} ? ValueOf<Items>[] : any[];
export type RequiredOf<Schema> = Schema extends {
    required: readonly (infer Key)[];
} ? (string extends Key ? never : Key) : never;
export type ObjectOf<Schema> = Schema extends {
    properties: infer All;
} ? { -readonly [Key in keyof All & RequiredOf<Schema>]: ValueOf<All[Key]>; } & { -readonly [Key in Exclude<keyof All, RequiredOf<Schema>>]?: ValueOf<All[Key]>; } : Record<string, any>;
