/** @import { Report } from './files.js' */
/** Reads forward through a stream of a file's bytes, and discards what is not asked for. */
export class ByteStream {
    /**
     * @param {ReadableStream<Uint8Array> | null} stream
     * @param {number} position of its first byte in the file
     * @param {(cause: unknown) => unknown} failure makes the error to throw if the stream fails
     */
    constructor(stream: ReadableStream<Uint8Array> | null, position: number, failure: (cause: unknown) => unknown);
    /** The earliest byte that can still be read. */
    position: number;
    /** Returns false at the end of the stream. */
    advance(): Promise<boolean>;
    /**
     * @param {Uint8Array} bytes
     * @param {number} start their place in the file
     * @param {Report} [report]
     * @returns {Promise<number>} how many were filled before the stream ended
     */
    fill(bytes: Uint8Array, start: number, report?: Report): Promise<number>;
    close(): void;
    #private;
}
import type { Report } from './files.js';
