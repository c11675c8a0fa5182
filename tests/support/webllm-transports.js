// A page's engine and its handler in one thread, joined as a browser would join them.
import { webllm } from './webllm.js';

const later = (action) => setTimeout(action, 0);

/** An extension's port, which carries only JSON. */
function portPair() {
  const listeners = [[], []];
  return listeners.map((own, side) => ({
    onMessage: { addListener: (listener) => own.push(listener) },
    onDisconnect: { addListener() {} },
    postMessage(message) {
      const json = JSON.stringify(message);
      later(() => listeners[1 - side].forEach((listener) => listener(JSON.parse(json))));
    },
  }));
}

/**
 * Each takes a test and `setUp(handler)`, which is the worker's own code. It returns the page's
 * `engine`, and `restart()`, which puts a new worker in the old one's place.
 */
export const TRANSPORTS = {
  'a worker'(_, setUp) {
    let handler;
    const send = (target, message) => {
      const data = structuredClone(message);
      later(() => target.onmessage(new MessageEvent('message', { data })));
    };
    const worker = { postMessage: (message) => send(handler, message) };
    function restart() {
      handler = new webllm.WebWorkerMLCEngineHandler();
      handler.postMessage = (message) => send(worker, message);
      setUp(handler);
    }
    restart();
    return { engine: new webllm.WebWorkerMLCEngine(worker), restart };
  },

  'a service worker'(t, setUp) {
    let listener;
    const source = {
      postMessage: (message) => serviceWorker.onmessage({ data: structuredClone(message) }),
    };
    const serviceWorker = {
      controller: {
        postMessage(message) {
          const data = structuredClone(message);
          later(() => listener({ data, source, waitUntil() {} }));
        },
      },
    };
    function restart() {
      globalThis.self = { addEventListener: (_, added) => (listener = added) };
      const handler = new webllm.ServiceWorkerMLCEngineHandler();
      delete globalThis.self;
      setUp(handler);
    }
    restart();
    const value = { serviceWorker };
    Object.defineProperty(globalThis, 'navigator', { value, configurable: true });
    t.after(() => delete globalThis.navigator);
    // The engine's heartbeat would keep Node alive.
    t.mock.method(globalThis, 'setInterval', () => {});
    return { engine: new webllm.ServiceWorkerMLCEngine(), restart };
  },

  "an extension's port"(t, setUp) {
    const [pageSide, workerSide] = portPair();
    let handler;
    workerSide.onMessage.addListener((message) => handler.onmessage(message));
    const restart = () =>
      setUp((handler = new webllm.ExtensionServiceWorkerMLCEngineHandler(workerSide)));
    restart();
    globalThis.chrome = { runtime: { connect: () => pageSide } };
    t.after(() => delete globalThis.chrome);
    t.mock.method(globalThis, 'setInterval', () => {});
    return { engine: new webllm.ExtensionServiceWorkerMLCEngine(), restart };
  },
};
