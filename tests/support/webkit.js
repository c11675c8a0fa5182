// WebKitGTK over WebDriver, with as much of a Playwright browser as the tests use. Playwright
// itself drives only its own builds of WebKit.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';

/** @typedef {(method: string, path: string, body?: object) => Promise<any>} Command */

const START_ATTEMPTS = 600;

/**
 * @param {string} url
 * @returns {Command}
 */
const commandsTo = (url) => async (method, path, body) => {
  const response = await fetch(url + path, { method, body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
  return value;
};

/**
 * @param {Command} command
 * @param {import('node:child_process').ChildProcess} driver
 */
async function untilReady(command, driver) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await command('GET', '/status');
    } catch (cause) {
      if (driver.exitCode !== null || attempt === START_ATTEMPTS) {
        throw new Error('WebKitWebDriver did not start', { cause });
      }
      await setTimeout(100);
    }
  }
}

const untilLoaded = () =>
  document.readyState === 'complete' ||
  new Promise((resolve) => addEventListener('load', () => resolve(true)));

/**
 * The browser has one window, so only one page can be open at a time.
 * @param {{ xvfbRun: string, webDriver: string, url: string, env: object }} options the programs,
 *   a free address for the driver, and more environment variables
 */
export async function driveWebKit({ xvfbRun, webDriver, url, env }) {
  // A process group of its own, so that the display and the browser end with it.
  const driver = spawn(xvfbRun, ['--auto-servernum', webDriver, `--port=${new URL(url).port}`], {
    detached: true,
    stdio: 'ignore',
    env: { ...process.env, ...env, WEBKIT_DISABLE_COMPOSITING_MODE: '1' },
  });
  const exited = once(driver, 'exit');
  const stop = () => driver.exitCode ?? driver.signalCode ?? process.kill(-Number(driver.pid));
  process.once('exit', stop);

  /** @type {Command} */
  let command = commandsTo(url);
  try {
    await untilReady(command, driver);
    const capabilities = { alwaysMatch: { timeouts: { script: 600_000 } } };
    const { sessionId } = await command('POST', '/session', { capabilities });
    command = commandsTo(`${url}/session/${sessionId}`);
  } catch (error) {
    stop();
    throw error;
  }

  const page = {
    /** @param {string} url */
    async goto(url) {
      // The driver answers before the page's modules have run.
      await command('POST', '/url', { url });
      await page.evaluate(untilLoaded);
    },
    /** @type {(run: Function, argument?: unknown) => Promise<any>} */
    async evaluate(run, argument) {
      const script = `return Promise.resolve((${run})(arguments[0])).then((value) => JSON.stringify({ value }))`;
      return JSON.parse(await command('POST', '/execute/sync', { script, args: [argument] })).value;
    },
    close: () => page.goto('about:blank'),
  };
  return {
    newPage: async () => page,
    async close() {
      await command('DELETE', '').finally(stop);
      await exited;
    },
  };
}
