// Reads parts of a remote file with range requests, or streams past the rest if they do not work.
// CORS often hides Content-Range and Content-Encoding, so only the status has to be visible.
import { allocate, badFile } from './files.js';
import { ByteStream } from './stream.js';

/** @import { Report } from './files.js' */

/** Less than gzip's header, and all that a safetensors file is first asked for. */
const OPENING_BYTES = 8;

/** The ways to ask for a file, tried in turn until one gives its first bytes. */
const MANNERS = [
  { ranges: true, authorized: true },
  // A range of a compressed file cannot be decoded, so it fails or comes out empty.
  { ranges: false, authorized: true },
  // After a redirect, Firefox and WebKit send a preflight to the new host too, which file stores
  // often refuse. A public file can do without the header that calls for one.
  { ranges: true, authorized: false },
];

export class HttpFile {
  /** @type {number | undefined} */
  size;
  #options;
  /** @type {ByteStream | undefined} */
  #body;
  /** Whether #body is the whole file, which then serves every later read. */
  #isWhole = false;
  #manner = MANNERS[0];
  /** The latest response's status, or 0 if none came. */
  #status = 0;
  /** @type {Uint8Array | undefined} */
  #opening;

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

  get #hasAuthorization() {
    return new Headers(this.#options.headers).has('Authorization');
  }

  #failure = (/** @type {any} */ cause) => {
    const reason = cause?.cause?.message || cause?.message;
    const advice = this.#hasAuthorization
      ? ': it, and any host that it redirects to, must allow Authorization in a preflight'
      : '';
    const fault = `could not be downloaded (${reason}); check the network and the server's CORS headers`;
    return badFile(this.name, fault + advice, { cause });
  };

  /**
   * Always asks the first address: a redirect's signed target may hold for one range only.
   * @param {number} start
   * @param {number} end
   */
  async #request(start, end) {
    this.close();
    this.#status = 0;
    const headers = new Headers(this.#options.headers);
    if (this.#manner.ranges) headers.set('Range', `bytes=${start}-${end - 1}`);
    if (!this.#manner.authorized) headers.delete('Authorization');
    const response = await fetch(this.url, { headers, signal: this.#options.signal }).catch(
      (cause) => Promise.reject(this.#failure(cause)),
    );
    const status = (this.#status = response.status);
    this.#isWhole = status === 200;
    this.#body = new ByteStream(response.body, this.#isWhole ? 0 : start, this.#failure);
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

  /** Settles the manner of asking, and returns the file's first bytes. */
  async #open() {
    let failure;
    for (const manner of MANNERS.filter((one) => one.authorized || this.#hasAuthorization)) {
      this.#manner = manner;
      this.size = undefined;
      try {
        const opening = await this.#readRange(0, OPENING_BYTES);
        if (opening.length > 0 || this.#status !== 206) return opening;
      } catch (error) {
        const isAnswer = this.#status !== 0 && this.#status !== 206;
        if (isAnswer && manner.authorized) throw error;
        failure ??= error;
      }
    }
    throw failure ?? badFile(this.name, 'could not be downloaded (the server sent no bytes)');
  }

  /**
   * @param {number} start
   * @param {number} length
   * @param {Report} [report]
   */
  async read(start, length, report) {
    this.#opening ??= await this.#open();
    if (start + length <= this.#opening.length) return this.#opening.slice(start, start + length);
    return this.#readRange(start, length, report);
  }

  /**
   * @param {number} start
   * @param {number} length
   * @param {Report} [report]
   */
  async #readRange(start, length, report) {
    const bytes = allocate(Math.max(0, Math.min(length, (this.size ?? Infinity) - start)));
    let loaded = 0;
    // A server may send less than the range asked for, so ask again until nothing more comes.
    while (loaded < bytes.length) {
      const from = start + loaded;
      if (!this.#isWhole || from < (this.#body?.position ?? Infinity)) {
        await this.#request(from, start + bytes.length);
      }
      const more = await this.#body?.fill(bytes.subarray(loaded), from, (n) =>
        report?.(loaded + n),
      );
      if (!more) break;
      loaded += more;
    }
    // Reading a range to its end lets the connection be used again, and the response be cached.
    if (!this.#isWhole) await this.#body?.advance();
    return bytes.subarray(0, loaded);
  }

  close() {
    this.#body?.close();
    this.#body = undefined;
  }
}
