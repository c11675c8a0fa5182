/**
 * One name for all the spellings of a setting.
 * @param {string} key
 */
export function nameOf(key: string): string;
/** @param {string} key */
export function looksLikeSampling(key: string): boolean;
/**
 * Whether a setting has other than its neutral value.
 * @param {{ name: string, value: any }} setting
 */
export function isOn({ name, value }: {
    name: string;
    value: any;
}): boolean;
/** The names of objects that hold settings. Any other may hold a user's data, as a schema does. */
export const HOLDER: RegExp;
/** The names of objects in which only GGUF's keys are settings. */
export const METADATA: RegExp;
