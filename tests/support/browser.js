// Headless browsers, and a file server on loopback for them to visit.
//
//   const site = await serve(ROOT, { headers: ISOLATED });
//   const browser = await launchChromium();
//   const page = await browser.newPage();
//   await page.goto(`${site.url}/blank.html`);
//   await page.evaluate(async () => (await import('/web/index.js')).passAtK(4, 1, 2));
//   await browser.close();
//   await site.close();
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { driveWebKit } from './webkit.js';

/** @import { RequestListener } from 'node:http' */
/** @import { AddressInfo } from 'node:net' */
/** @typedef {{ url: string, close: () => Promise<void> }} Site `url` has no trailing slash. */

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** The headers that make a page cross-origin isolated. */
export const ISOLATED = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

const CHROMIUM_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

const BLANK_PAGE = '<!doctype html><title>blank</title><link rel="icon" href="data:,">';

/**
 * @param {string} setting the environment variable that can name the program
 * @param {string[]} names
 */
function findProgram(setting, names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env[setting] || onPath.find((candidate) => existsSync(candidate));
  if (path) return path;
  throw new Error(`${names[0]} is not on PATH: install it, or set ${setting} to its path`);
}

/**
 * A Playwright browser. The environment variable CHROMIUM overrides the one on PATH.
 * @param {{ args?: string[] }} [options] more command-line flags
 */
export async function launchChromium({ args = [] } = {}) {
  const { chromium } = await import('playwright-core');
  return chromium.launch({
    executablePath: findProgram('CHROMIUM', ['chromium', 'chromium-browser', 'google-chrome']),
    args: [...CHROMIUM_FLAGS, ...args],
  });
}

/**
 * A Puppeteer browser, since Playwright drives only its own builds of Firefox. The environment
 * variable FIREFOX overrides the one on PATH.
 * @param {{ prefs?: Record<string, unknown> }} [options] about:config settings
 */
export async function launchFirefox({ prefs = {} } = {}) {
  const { launch } = await import('puppeteer-core');
  return launch({
    browser: 'firefox',
    executablePath: findProgram('FIREFOX', ['firefox-esr', 'firefox']),
    extraPrefsFirefox: prefs,
    timeout: 120_000,
  });
}

/** Both have `newPage` and `close`; their pages have `goto`, `evaluate`, `on` and `close`. */
export const BROWSERS = { Chromium: launchChromium, Firefox: launchFirefox };

/**
 * Safari's engine, from Debian's webkit2gtk-driver, xvfb and xauth. Its pages have no `on`.
 * @param {{ sharedMemory?: boolean }} [options] This build gives SharedArrayBuffer to every page
 *   or to none, whatever their isolation.
 */
export async function launchWebKit({ sharedMemory = false } = {}) {
  const xvfbRun = findProgram('XVFB_RUN', ['xvfb-run']);
  const webDriver = findProgram('WEBKIT_DRIVER', ['WebKitWebDriver']);
  const { url, close } = await listen(() => {});
  await close();
  const env = { JSC_useSharedArrayBuffer: String(sharedMemory) };
  return driveWebKit({ xvfbRun, webDriver, url, env });
}

/** For tests of the library, which need no more of a page than WebKit's has. */
export const ENGINES = { ...BROWSERS, WebKit: launchWebKit };

/**
 * Serves a request handler on a free loopback port.
 * @param {RequestListener} handler
 * @returns {Promise<Site>}
 */
export async function listen(handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${/** @type {AddressInfo} */ (server.address()).port}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

/**
 * Serves a folder, with range requests, and an empty page at /blank.html.
 * @param {string} folder
 * @param {object} [options]
 * @param {Record<string, string>} [options.headers] sent with every response
 * @param {Record<string, string>} [options.mounts] more folders, as in { '/model': folder }
 */
export function serve(folder, { headers = {}, mounts = {} } = {}) {
  const routes = Object.entries({ ...mounts, '': folder }).map(([prefix, path]) => ({
    prefix,
    send: sirv(path, { dev: true }),
  }));
  return listen((request, response) => {
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    const { url = '/' } = request;
    if (url === '/blank.html')
      return response.setHeader('Content-Type', 'text/html').end(BLANK_PAGE);
    const route = routes.find(({ prefix }) => url.startsWith(`${prefix}/`));
    if (!route) return response.writeHead(400).end();
    request.url = url.slice(route.prefix.length);
    route.send(request, response);
  });
}
