// Reads parts of a remote file with range requests, or streams past the rest if the server
// ignores them. CORS often hides Content-Range, so only the status has to be visible.
import { allocate, badFile } from './files.js';

/** @import { Report } from './files.js' */

export class HttpFile {
  /** @type {number | undefined} */
  size;
  #options;
  /** @type {ReadableStreamDefaultReader<Uint8Array> | undefined} */
  #body;
  /** Whether #body is the whole file, which then serves every later read. */
  #isWhole = false;
  /**
   * The latest bytes from #body.
   * @type {Uint8Array}
   */
  #chunk = new Uint8Array();
  #chunkStart = 0;

  /**
   * @param {URL} url
   * @param {{ signal?: AbortSignal, headers?: HeadersInit }} options
   */
  constructor(url, options) {
    this.url = url;
    // A query can hold a credential, and a data: URL the whole file.
    this.name = url.href.split(/[?#,]/)[0];
    this.#options = options;
  }

  /** @param {any} cause */
  #failure(cause) {
    const reason = cause?.cause?.message || cause?.message;
    const fault = `could not be downloaded (${reason}); check the network and the server's CORS headers`;
    return badFile(this.name, fault, { cause });
  }

  /**
   * Always asks the first address: a redirect's signed target may hold for one range only.
   * @param {number} start
   * @param {number} end
   */
  async #request(start, end) {
    this.close();
    const headers = new Headers(this.#options.headers);
    headers.set('Range', `bytes=${start}-${end - 1}`);
    const response = await fetch(this.url, { headers, signal: this.#options.signal }).catch(
      (cause) => Promise.reject(this.#failure(cause)),
    );
    const { status } = response;
    this.#body = response.body?.getReader();
    this.#isWhole = status === 200;
    this.#chunk = new Uint8Array();
    this.#chunkStart = this.#isWhole ? 0 : start;
    if (status === 416) return this.close();
    if (status === 200) return;
    if (status !== 206) throw badFile(this.name, `could not be downloaded (HTTP ${status})`);

    const range = /^bytes (\d+)-\d+\/(\d+)?/.exec(response.headers.get('Content-Range') ?? '');
    if (range && Number(range[1]) !== start) {
      throw badFile(this.name, `was sent from byte ${range[1]}, not from ${start} as asked`);
    }
    if (!range?.[2]) return;
    this.size ??= Number(range[2]);
    if (this.size !== Number(range[2])) throw badFile(this.name, 'changed while it was being read');
  }

  /** Returns false at the end of the response. */
  async #nextChunk() {
    const next = await this.#body?.read().catch((cause) => Promise.reject(this.#failure(cause)));
    if (!next || next.done) return false;
    this.#chunkStart += this.#chunk.length;
    this.#chunk = next.value;
    return true;
  }

  /**
   * @param {number} start
   * @param {number} length
   * @param {Report} [report]
   */
  async read(start, length, report) {
    const bytes = allocate(Math.max(0, Math.min(length, (this.size ?? Infinity) - start)));
    let loaded = 0;
    // A server may send less than the range asked for, so ask again until nothing more comes.
    while (loaded < bytes.length) {
      const before = loaded;
      if (!this.#isWhole) await this.#request(start + loaded, start + bytes.length);
      do {
        const from = start + loaded - this.#chunkStart;
        const part = this.#chunk.subarray(from, from + bytes.length - loaded);
        bytes.set(part, loaded);
        loaded += part.length;
        if (part.length > 0) report?.(loaded);
      } while (loaded < bytes.length && (await this.#nextChunk()));
      if (loaded === before) break;
    }
    // Reading a range to its end lets the connection be used again, and the response be cached.
    if (!this.#isWhole) await this.#nextChunk();
    return bytes.subarray(0, loaded);
  }

  close() {
    // Cancelling a stream that has failed only repeats the failure.
    this.#body?.cancel().catch(() => {});
    this.#body = undefined;
  }
}
