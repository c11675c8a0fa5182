/**
 * Waits for the event loop's next task. A model on wasm never returns to it, so no click or message
 * could abort a reply. Timers would do, but a hidden tab runs only one a second.
 * @returns {Promise<void>}
 */
export const nextTask = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
