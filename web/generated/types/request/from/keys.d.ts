/**
 * One name for all the spellings of a setting.
 * @param {string} key
 */
export function nameOf(key: string): string;
/**
 * Whether a setting asks for something of the sampler.
 * @param {{ name: string, value: any }} setting
 */
export function isActive({ name, value }: {
    name: string;
    value: any;
}): boolean;
/** Objects that hold settings. Any other may hold a user's data, as a tool's schema does. */
export const HOLDER: RegExp;
/** Objects in which only GGUF's keys are settings. */
export const METADATA: RegExp;
