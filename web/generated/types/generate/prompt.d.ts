/**
 * @param {Model} model
 * @param {{ prompt?: unknown, template?: Record<string, unknown> }} options
 * @param {{ vocabulary: Vocabulary, tokenLimit: number, heal: boolean, tools?: Tools,
 *   resume?: number[] }} job
 */
export function promptOf(model: Model, options: {
    prompt?: unknown;
    template?: Record<string, unknown>;
}, { vocabulary, tokenLimit, heal, tools, resume }: {
    vocabulary: Vocabulary;
    tokenLimit: number;
    heal: boolean;
    tools?: Tools;
    resume?: number[];
}): {
    prompt: number[];
    healed: Uint8Array<ArrayBufferLike>;
    startsTurn: boolean;
};
/** @type {(prompt: any) => prompt is Message[]} */
export const isChat: (prompt: any) => prompt is Message[];
import type { Model } from './models/types.js';
import type { Vocabulary } from '../core/types.js';
import type { Tools } from './constraints/tools.js';
import type { Message } from './models/types.js';
