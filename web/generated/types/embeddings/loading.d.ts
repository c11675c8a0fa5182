/**
 * @template T
 * @param {LoadOptions} options
 * @param {(loading: Loading) => Promise<T>} load
 * @param {string[]} [otherKeys] the options that this loader takes besides the common ones
 */
export function runLoader<T>(options: LoadOptions, load: (loading: Loading) => Promise<T>, otherKeys?: string[]): Promise<T>;
/**
 * Anything more than a file's name could send the caller's headers to another host.
 * @param {ByteFile} index
 * @param {unknown} name
 */
export function checkNeighbour(index: ByteFile, name: unknown): string;
/**
 * The first source, which finds the files that it names among the rest, or beside its URL.
 * @param {Source | readonly Source[]} source
 * @param {Loading['open']} open
 * @returns {Folder}
 */
export function openFolder(source: Source | readonly Source[], open: Loading["open"]): Folder;
export type Source = string | URL | Blob | ArrayBufferLike | ArrayBufferView;
export type LoadOptions = {
    /**
     * Its name. By default the loader finds the input embeddings.
     */
    tensor?: string | undefined;
    /**
     * In bytes of the table.
     */
    onProgress?: ((progress: {
        loaded: number;
        total: number;
    }) => void) | undefined;
    /**
     * Rejects with the signal's reason, as fetch does.
     */
    signal?: AbortSignal | undefined;
    /**
     * For each request, such as Authorization.
     */
    headers?: HeadersInit | undefined;
};
export type Loading = {
    tensor: string | undefined;
    open: (source: unknown) => ByteFile;
    readTable: (file: ByteFile, start: number, size: number) => Promise<Uint8Array>;
};
/**
 * A file that names others, and the way to those.
 */
export type Folder = {
    file: ByteFile;
    beside: (name: unknown) => Promise<ByteFile>;
};
import type { ByteFile } from './files.js';
