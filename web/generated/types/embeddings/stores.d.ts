/** @typedef {[url: string, read: () => Promise<Blob | undefined>]} StoredFile */
/**
 * @param {string} name
 * @returns {Promise<StoredFile[]>}
 */
export function inCacheStorage(name: string): Promise<StoredFile[]>;
/**
 * WebLLM's database has one store of { url, data }, where data is a buffer or parsed JSON.
 * @param {string} name
 * @returns {Promise<StoredFile[]>}
 */
export function inIndexedDb(name: string): Promise<StoredFile[]>;
/**
 * WebLLM writes each download to HASH.bin, and then its URL to HASH.record.json.
 * @param {string} name
 * @returns {Promise<StoredFile[]>}
 */
export function inFileSystem(name: string): Promise<StoredFile[]>;
export type StoredFile = [url: string, read: () => Promise<Blob | undefined>];
