// The worker's downloads. Transformers.js caches whatever comes with status 200, and hides the
// cause of some failures, so every file is checked before it gets there.

/** @import { Report } from './messages.js' */

/** @typedef {{ what: string, loaded: number, total: number }} Progress */

/** A model loads without these. */
const OPTIONAL = ['generation_config.json'];

/** @param {Response | undefined} response */
const isWebPage = (response) => /html/i.test(response?.headers.get('content-type') ?? '');

/** @param {(report: Report) => void} send */
export function checkedDownloads(send) {
  /** @type {Error | undefined} */
  let failure;
  /** @type {Set<Progress>} */
  const open = new Set();

  /** Small files come and go beside the weights, which alone are worth watching. */
  function report() {
    const [largest] = [...open].sort((a, b) => b.total - a.total);
    send(largest ? { type: 'download', ...largest } : { type: 'downloaded' });
  }

  /** @type {(progress: Progress, response: Response) => Promise<Blob>} */
  async function bodyOf(progress, response) {
    progress.total = Number(response.headers.get('content-length'));
    /** @type {BlobPart[]} */
    const chunks = [];
    await response.body?.pipeTo(
      new WritableStream({
        write(chunk) {
          chunks.push(chunk);
          progress.loaded += chunk.length;
          report();
        },
      }),
    );
    return new Blob(chunks);
  }

  /** @type {(progress: Progress, url: string | URL, init?: RequestInit) => Promise<Response>} */
  async function download(progress, url, init) {
    const response = await fetch(url, init);
    if (response.status === 404 && OPTIONAL.includes(progress.what)) return response;
    if (!response.ok) throw new Error(`the server answered HTTP ${response.status}`);
    // A range is only asked for to learn the file's size.
    const body = new Headers(init?.headers).has('range')
      ? undefined
      : await bodyOf(progress, response);
    if (isWebPage(response) || /^\s*</.test((await body?.slice(0, 64).text()) ?? '')) {
      throw new Error('a web page came in its place, as from a network’s sign-in or filter');
    }
    return body ? new Response(body, response) : response;
  }

  return {
    /** @type {(url: string | URL, init?: RequestInit) => Promise<Response>} */
    async fetch(url, init) {
      const file = String(url).slice(String(url).lastIndexOf('/') + 1);
      const progress = { what: file, loaded: 0, total: 0 };
      open.add(progress);
      report();
      try {
        return await download(progress, url, init);
      } catch (error) {
        const cause =
          error instanceof TypeError
            ? 'the connection failed'
            : /** @type {Error} */ (error).message;
        throw (failure ??= new Error(`${file} could not be downloaded: ${cause}`));
      } finally {
        open.delete(progress);
        report();
      }
    },
    failure: () => failure,
  };
}

/**
 * Removes a model's files from the browser's cache: all of them, or those that are web pages.
 * @param {string} cacheName
 * @param {string} model
 * @param {'all' | 'web pages'} which
 */
export async function evict(cacheName, model, which) {
  const cache = await globalThis.caches?.open(cacheName).catch(() => undefined);
  for (const request of (await cache?.keys()) ?? []) {
    if (!request.url.includes(model)) continue;
    if (which === 'all' || isWebPage(await cache?.match(request))) await cache?.delete(request);
  }
}
