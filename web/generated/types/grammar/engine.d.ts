/**
 * @param {Vocabulary} vocabulary
 * @param {WebAssembly.Module} [module]
 */
export function engineFor(vocabulary: Vocabulary, module?: WebAssembly.Module): Promise<Engine>;
/** @type {(program: Uint32Array) => Block} */
export const blockOf: (program: Uint32Array) => Block;
/** @type {(previous?: Position, token?: number) => Position} */
export const positionAfter: (previous?: Position, token?: number) => Position;
export class Engine {
    /**
     * @param {Vocabulary} vocabulary
     * @param {WebAssembly.Module} module
     */
    constructor(vocabulary: Vocabulary, module: WebAssembly.Module);
    maskWords: number;
    indexBytes: any;
    get memoryBytes(): number;
    writeMask(reply: Reply, position: Position, mask: Uint32Array): void;
    allows(reply: Reply, position: Position, token: number): boolean;
    accept(reply: Reply, position: Position, token: number): Position | undefined;
    isComplete(reply: Reply, position: Position): boolean;
    tokensNeeded(reply: Reply, position: Position): number;
    forcedText(reply: Reply, position: Position): string;
    #private;
}
/**
 * A program, its room for states, and where its last load put it.
 */
export type Block = {
    program: Uint32Array;
    spare: number;
    load: number;
    address: number;
};
/**
 * `maxTokens` is 0 for no limit
 */
export type Reply = {
    block: Block;
    maxTokens: number;
};
/**
 * A reply so far. Positions never change their tokens, so matchers share them.
 */
export type Position = {
    previous: Position | undefined;
    /**
     * the last one
     */
    token: number;
    length: number;
    /**
     * the limit ruled out a token at an earlier position
     */
    wasLimited: boolean;
    /**
     * it has done so at this one
     */
    isLimited: boolean;
    /**
     * the C's name for this reply, while the next two are as they were
     */
    state: number;
    clearings: number;
    load: number;
};
import type { Vocabulary } from '../core/types.js';
