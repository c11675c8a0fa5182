// Grammars that between them use every part of the engine.
const string = { type: 'string' };
const object = (properties, more) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  ...more,
});
const array = (items, more) => ({ type: 'array', items, ...more });

export const CASES = [
  { choices: ['yes', 'no', 'no way', 'é€😀', 'hello world', ''] },
  { regex: /.*/su },
  { regex: /.{3,45}/u },
  { regex: /.*hello/u },
  { regex: /[^a]{0,12}(ab|ba)+/u },
  { regex: /\p{L}{2,20}( \p{Lu}\p{Ll}+)*/u },
  { regex: /[ab]*a[ab]{12}/ },
  { regex: /(a{0,20}b?){3,30}c/ },
  { regex: /[€😀é]+\d{2}/iu },
  { schema: {} },
  { schema: {}, loose: true },
  { schema: object({ a: string, ab: { type: 'integer', minimum: -7, maximum: 120 } }) },
  { schema: object({ a: string, abc: { type: 'number' }, z: { type: 'null' } }), loose: true },
  { schema: array({ type: 'string', minLength: 2, maxLength: 36 }, { minItems: 2, maxItems: 4 }) },
  { schema: array({ enum: ['a', 'b', 'ab', 1, 12, null] }, { uniqueItems: true, minItems: 4 }) },
  { schema: array(string, { uniqueItems: true, minItems: 3 }) },
  { schema: array({ type: 'string', maxLength: 1 }, { uniqueItems: true, minItems: 5 }) },
  {
    schema: array({ type: 'integer', minimum: 1, maximum: 12 }, { uniqueItems: true, minItems: 9 }),
  },
  { schema: { type: 'object', additionalProperties: { const: 1 }, minProperties: 3 } },
  {
    schema: {
      type: 'object',
      patternProperties: { '^[yz]$': { const: 1 } },
      additionalProperties: false,
    },
  },
  {
    schema: { type: 'object', propertyNames: { maxLength: 3 }, additionalProperties: { const: 1 } },
  },
  {
    schema: object({
      at: { ...string, format: 'date-time' },
      to: { ...string, format: 'uri', maxLength: 20 },
    }),
  },
  { schema: { anyOf: [array({ $ref: '#' }), array({ $ref: '#' }, { maxItems: 2 }), string] } },
];

export const nameOf = ({ regex, ...rest }) =>
  regex ? String(regex) : JSON.stringify(rest).slice(0, 110);
