// Runs the model. Only this worker imports Transformers.js, so the page opens without it.
import { AutoModelForCausalLM, AutoTokenizer, env } from '@huggingface/transformers';
import { transformersModel } from 'logit-sieve/generate';
import { MODEL } from '../data/model.js';
import { explain } from '../state/check-chain.js';
import { checkedDownloads, evict } from './downloads.js';
import { write } from './write.js';

/** @import { Report, Request } from './messages.js' */

// With no paths, ONNX Runtime uses the wasm that is bundled with the page, and no CDN.
if (env.backends.onnx.wasm) env.backends.onnx.wasm.wasmPaths = undefined;

/** @type {ReturnType<typeof load> | undefined} */
let loading;
/** A later request takes over a download. @type {MessagePort} */
let latestPort;

async function load() {
  const downloads = checkedDownloads((report) => latestPort.postMessage(report));
  env.fetch = downloads.fetch;
  await evict(env.cacheKey, MODEL, 'web pages');
  try {
    const tokenizer = await AutoTokenizer.from_pretrained(MODEL);
    const model = await AutoModelForCausalLM.from_pretrained(MODEL, { dtype: 'q8' });
    return transformersModel({ model, tokenizer });
  } catch (error) {
    if (downloads.failure()) throw downloads.failure();
    await evict(env.cacheKey, MODEL, 'all');
    const message = `the model could not be started (${explain(error)}). Its files will be fetched afresh next time`;
    throw new Error(message, { cause: error });
  }
}

// Each request has a port of its own, so the last words of a stopped one reach nobody.
addEventListener(
  'message',
  async (/** @type {MessageEvent<Request>} */ { data, ports: [port] }) => {
    latestPort = port;
    const stopper = new AbortController();
    port.onmessage = () => stopper.abort();
    const send = (/** @type {Report} */ report) => port.postMessage(report);
    try {
      await write(await (loading ??= load()), data, send, stopper.signal);
      send({ type: 'done' });
    } catch (error) {
      send({ type: 'failed', message: explain(error) });
    }
  },
);
