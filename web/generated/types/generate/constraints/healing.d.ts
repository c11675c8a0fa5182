/**
 * How many of the prompt's tokens to take back: the last, and those before it that one longer token
 * could replace along with it, as " America" does " A" and "me".
 * @param {Vocabulary} vocabulary
 * @param {number[]} prompt
 * @param {number[]} resume a reply that began without healing goes on without
 */
export function countToHeal(vocabulary: Vocabulary, prompt: number[], resume: number[]): number;
export class Healing {
    /**
     * @param {Vocabulary} vocabulary
     * @param {Uint8Array} text of the tokens that were taken back
     */
    constructor(vocabulary: Vocabulary, text: Uint8Array);
    /** @param {number} token */
    push(token: number): void;
    /** @param {number} length */
    rewind(length: number): void;
    /** What is still to be spelled. */
    get rest(): Uint8Array<ArrayBufferLike>;
    allowed(): Uint32Array<ArrayBuffer> | undefined;
    #private;
}
import type { Vocabulary } from '../../core/types.js';
