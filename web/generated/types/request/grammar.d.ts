/**
 * @param {RequestKeys} keys
 * @returns {(Form & { loose?: boolean }) | undefined} the options of `createGrammar`
 */
export function grammarFrom(keys: RequestKeys): (Form & {
    loose?: boolean;
}) | undefined;
export type Form = {
    schema?: any;
    regex?: RegExp | string;
    choices?: readonly string[];
};
import type { RequestKeys } from './keys.js';
