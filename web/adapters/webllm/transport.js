// A service worker's handler stringifies every message, and an extension's port carries only JSON.
// So what we send is JSON, in which the values that JSON would lose are spelled out.
import { arrayKind, describe } from '../../core/checks.js';
import { SieveError } from '../../core/errors.js';

/** @type {(key: string, value: any) => unknown} */
function spell(key, value) {
  if (typeof value === 'bigint') return { $bigint: String(value) };
  if (typeof value === 'number' && !Number.isFinite(value)) return { $number: String(value) };
  if (arrayKind(value) === 'Uint32Array') return { $uint32: Array.from(value) };
  if (arrayKind(value) === 'Int32Array') return { $int32: Array.from(value) };
  if (arrayKind(value)) return Array.from(value);
  if (value instanceof RegExp) return { $regexp: value.source, flags: value.flags };
  if ([Function, Map, Set, AbortSignal].some((kind) => value instanceof kind)) {
    const message = `${key} is ${describe(value)}, which cannot be sent to a worker`;
    throw new SieveError('INVALID_OPTION', message);
  }
  return value;
}

/** @type {(key: string, value: any) => unknown} */
function read(_, value) {
  if (value?.$bigint) return BigInt(value.$bigint);
  if (value?.$uint32) return Uint32Array.from(value.$uint32);
  if (value?.$int32) return Int32Array.from(value.$int32);
  if (value?.$regexp) return new RegExp(value.$regexp, value.flags);
  return value?.$number ? Number(value.$number) : value;
}

/** @param {object} message */
export const pack = (message) => JSON.parse(JSON.stringify(message, spell));

/** @param {object} packed */
export const unpack = (packed) => JSON.parse(JSON.stringify(packed), read);
