/**
 * A tokenizer with several templates has one for tools, or a default.
 * @param {any} tokenizer
 * @returns {string | undefined}
 */
export function chatTemplateOf({ chat_template: template }: any): string | undefined;
export function encoderOf(tokenizer: any): (prompt: string | readonly Message[], options?: EncodeOptions) => number[];
import type { Message } from './types.js';
import type { EncodeOptions } from './types.js';
