// The grammar that a request asks for, in any tool's spelling.
import { checkKeys, checkObject, mustBe } from '../core/checks.js';
import { SieveError } from '../core/errors.js';
import { highest, parsed, textOf } from './keys.js';
import { isOn } from './spellings.js';

/** @import { RequestKeys } from './keys.js' */
/** @typedef {{ schema?: any, regex?: RegExp | string, choices?: readonly string[] }} Form */

const ANY_OBJECT = { type: 'object' };

/**
 * @param {string} path
 * @param {any} value a schema, or its JSON
 * @returns {Form}
 */
function schemaForm(path, value) {
  const schema = typeof value === 'string' ? parsed(value) : value;
  if (typeof schema === 'string') throw mustBe(path, 'a JSON Schema, or its JSON', value);
  return { schema };
}

/**
 * OpenAI puts a schema inside an object that names it, and others give it bare.
 * @param {any} value
 */
const unwrapped = (value) =>
  value?.schema !== undefined && value.type === undefined && !value.properties
    ? value.schema
    : value;

/**
 * What each key's value means. An empty form is plain text.
 * @type {Record<string, (path: string, value: any) => Form>}
 */
const READERS = {
  schema: schemaForm,
  regex: (_, regex) => (regex === '' ? {} : { regex }),
  choices: (_, choices) => ({ choices }),
  // Presets hold an empty one when it is off.
  json_schema: (path, value) =>
    isOn({ name: '', value }) ? schemaForm(path, unwrapped(value)) : {},
  format(path, value) {
    if (value === 'json') return { schema: ANY_OBJECT };
    return value === '' || value === 'text' ? {} : schemaForm(path, value);
  },
  response_format(path, value) {
    checkObject(path, value);
    const { type = 'text', regex } = value;
    const schema = unwrapped(value.json_schema) ?? value.schema ?? undefined;
    if (type === 'text' && schema === undefined) return {};
    if (type === 'regex' && regex) return { regex };
    if (type === 'json_object') return schemaForm(`${path}.schema`, schema ?? ANY_OBJECT);
    if (type === 'json_schema' && schema !== undefined) return schemaForm(path, schema);
    const kinds = "'text', 'json_object', 'json_schema' with a schema, or 'regex' with a regex";
    throw mustBe(`${path}.type`, kinds, type);
  },
  structured_outputs(path, value) {
    checkObject(path, value);
    const given = Object.fromEntries(Object.entries(value).filter(([, one]) => one));
    checkKeys(path, given, ['json', 'json_object', 'regex', 'choice']);
    if (Object.keys(given).length > 1) {
      throw new SieveError('INVALID_OPTION', `${path} may ask for only one kind of output`);
    }
    const { json = given.json_object && ANY_OBJECT, regex, choice } = given;
    if (json) return schemaForm(`${path}.json`, json);
    return regex ? { regex } : choice ? { choices: choice } : {};
  },
};

/**
 * @param {RequestKeys} keys
 * @returns {(Form & { loose?: boolean }) | undefined} the options of `createGrammar`
 */
export function grammarFrom(keys) {
  const asked = Object.entries(READERS).flatMap(([key, read]) => {
    const [setting, form] = [keys.find(key), keys.checked(key, read)];
    return setting && form ? [{ ...setting, form }] : [];
  });
  const [first, ...others] = highest(asked).filter(({ form }) => Object.keys(form).length > 0);
  for (const { key, form } of others) {
    if (textOf(form) !== textOf(first.form)) keys.refuse(key, `and ${first.path} disagree`);
  }
  const loose = keys.get('loose', false);
  return first && { ...first.form, ...(loose && 'schema' in first.form ? { loose } : {}) };
}
