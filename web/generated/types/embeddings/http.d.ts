export class HttpFile {
    /**
     * @param {URL} url
     * @param {{ signal?: AbortSignal, headers?: HeadersInit }} options
     */
    constructor(url: URL, options: {
        signal?: AbortSignal;
        headers?: HeadersInit;
    });
    /** @type {number | undefined} */
    size: number | undefined;
    url: URL;
    name: string;
    /**
     * @param {number} start
     * @param {number} length
     * @param {Report} [report]
     */
    read(start: number, length: number, report?: Report): Promise<Uint8Array<ArrayBuffer>>;
    close(): void;
    #private;
}
import type { Report } from './files.js';
