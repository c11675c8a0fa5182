// The places where a browser keeps the runtimes' downloads. Looking creates none of them.

/** @typedef {[url: string, read: () => Promise<Blob | undefined>]} StoredFile */

/**
 * @param {string} name
 * @returns {Promise<StoredFile[]>}
 */
export async function inCacheStorage(name) {
  if (!(await globalThis.caches?.has(name))) return [];
  const cache = await caches.open(name);
  return (await cache.keys()).map((key) => [key.url, async () => (await cache.match(key))?.blob()]);
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * WebLLM's database has one store of { url, data }, where data is a buffer or parsed JSON.
 * @param {string} name
 * @returns {Promise<StoredFile[]>}
 */
export async function inIndexedDb(name) {
  const databases = (await globalThis.indexedDB?.databases?.()) ?? [];
  if (!databases.some((database) => database.name === name)) return [];

  /** @param {(store: IDBObjectStore) => IDBRequest} ask */
  async function query(ask) {
    const database = await resultOf(indexedDB.open(name));
    try {
      return await resultOf(ask(database.transaction('urls').objectStore('urls')));
    } finally {
      database.close();
    }
  }
  /** @type {string[]} */
  const urls = await query((store) => store.getAllKeys());
  return urls.map((url) => [
    url,
    async () => {
      const data = (await query((store) => store.get(url)))?.data;
      return data && new Blob([data instanceof ArrayBuffer ? data : JSON.stringify(data)]);
    },
  ]);
}

/**
 * WebLLM writes each download to HASH.bin, and then its URL to HASH.record.json.
 * @param {string} name
 * @returns {Promise<StoredFile[]>}
 */
export async function inFileSystem(name) {
  /** @type {any} */
  let folder = await globalThis.navigator?.storage?.getDirectory?.();
  for (const part of ['tvmjs-opfs-store', ...name.split('/')]) {
    folder = await folder?.getDirectoryHandle(part).catch(() => undefined);
  }
  /** @type {StoredFile[]} */
  const files = [];
  for await (const [record, handle] of folder ?? []) {
    if (!record.endsWith('.record.json')) continue;
    const text = await (await handle.getFile()).text();
    if (text === '') continue; // It is still being written.
    const payload = record.replace('.record.json', '.bin');
    files.push([JSON.parse(text).url, async () => (await folder.getFileHandle(payload)).getFile()]);
  }
  return files;
}
