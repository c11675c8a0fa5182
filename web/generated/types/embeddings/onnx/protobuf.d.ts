export class Protobuf {
    /** @param {ByteFile} file */
    constructor(file: ByteFile);
    /**
     * Gives fewer bytes where the file ends. No byte is asked for twice, so a stream can serve it.
     * @param {number} start
     * @param {number} length
     */
    peek(start: number, length: number): Promise<Uint8Array<ArrayBufferLike>>;
    /**
     * @param {Span} message The file itself ends at Infinity.
     * @returns {AsyncGenerator<Field>}
     */
    fields(message: Span): AsyncGenerator<Field>;
    /**
     * A name, which is short in a sound file.
     * @param {Span} span
     */
    text({ start, end }: Span): Promise<string>;
    /**
     * The values of a repeated integer field, packed or not.
     * @param {Span} span
     */
    integers({ start, end }: Span): Promise<number[]>;
    #private;
}
export type Span = {
    start: number;
    end: number;
};
/**
 * The span is that of its value.
 */
export type Field = Span & {
    number: number;
    integer?: number;
};
import type { ByteFile } from '../files.js';
