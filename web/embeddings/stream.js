/** @import { Report } from './files.js' */

/** Reads forward through a stream of a file's bytes, and discards what is not asked for. */
export class ByteStream {
  #reader;
  #failure;
  /** @type {Uint8Array} */
  #chunk = new Uint8Array();

  /**
   * @param {ReadableStream<Uint8Array> | null} stream
   * @param {number} position of its first byte in the file
   * @param {(cause: unknown) => unknown} failure makes the error to throw if the stream fails
   */
  constructor(stream, position, failure) {
    this.#reader = stream?.getReader();
    this.#failure = failure;
    /** The earliest byte that can still be read. */
    this.position = position;
  }

  /** Returns false at the end of the stream. */
  async advance() {
    const next = await this.#reader?.read().catch((cause) => Promise.reject(this.#failure(cause)));
    if (!next || next.done) return false;
    this.position += this.#chunk.length;
    this.#chunk = next.value;
    return true;
  }

  /**
   * @param {Uint8Array} bytes
   * @param {number} start their place in the file
   * @param {Report} [report]
   * @returns {Promise<number>} how many were filled before the stream ended
   */
  async fill(bytes, start, report) {
    let loaded = 0;
    do {
      const from = start + loaded - this.position;
      const part = this.#chunk.subarray(from, from + bytes.length - loaded);
      bytes.set(part, loaded);
      loaded += part.length;
      if (part.length > 0) report?.(loaded);
    } while (loaded < bytes.length && (await this.advance()));
    return loaded;
  }

  close() {
    // Cancelling a stream that has failed only repeats the failure.
    this.#reader?.cancel().catch(() => {});
  }
}
