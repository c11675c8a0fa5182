export function checkSharedMemory(): void;
/**
 * What `connect` needs. Post it to the model's thread; its contents are private.
 * @typedef {{ readonly row: Float32Array, readonly control: SharedArrayBuffer }} Handle
 */
export const IDLE: 0;
export const WRITING: 1;
export const READY: 2;
export const ANSWERED: 3;
export const REFUSED: 4;
export const CONTROL_BYTES: number;
export class Channel {
    /**
     * @param {SharedArrayBuffer} control
     * @param {number} timeout in milliseconds
     */
    constructor(control: SharedArrayBuffer, timeout?: number);
    get phase(): number;
    get closed(): boolean;
    /** Takes the row for writing, unless it is in use or the channel is closed. */
    claim(): boolean;
    /** @param {number} phase */
    moveTo(phase: number): void;
    /** @param {number} token */
    answer(token: number): void;
    /** @param {unknown} error */
    refuse(error: unknown): void;
    /** Returns the sampler's token or throws its error, and frees the row. */
    takeAnswer(): number;
    /**
     * Only the first close counts.
     * @param {unknown} [error]
     */
    close(error?: unknown): void;
    /** What a call on a closed channel gives: null, or the error that closed it. */
    ending(): null;
    /** Throws where Atomics.wait would, before a step has begun. */
    checkMayBlock(): void;
    /** @param {number[]} phases */
    waitSync(...phases: number[]): void;
    /** @param {number[]} phases */
    wait(...phases: number[]): Promise<void>;
    #private;
}
/**
 * What `connect` needs. Post it to the model's thread; its contents are private.
 */
export type Handle = {
    readonly row: Float32Array;
    readonly control: SharedArrayBuffer;
};
