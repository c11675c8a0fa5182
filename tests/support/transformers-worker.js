// A browser worker that answers one message with a run of Transformers.js.
import { withSampling } from '../../web/adapters/transformers.js';

async function run({ bundle, wasmPaths, chain, seed, messages }) {
  const { env, pipeline, TextStreamer } = await import(bundle);
  Object.assign(env, {
    allowLocalModels: true,
    allowRemoteModels: false,
    localModelPath: '/',
    useBrowserCache: false,
    useWasmCache: false,
  });
  env.backends.onnx.wasm.wasmPaths = wasmPaths;
  const generator = withSampling(
    await pipeline('text-generation', 'model', { dtype: 'q8', device: 'wasm' }),
  );
  const { tokenizer } = generator;

  const steps = [];
  const onStep = ({ token, logits }) => steps.push({ token, logits });
  let streamed = '';
  const streamer = new TextStreamer(tokenizer, {
    skip_prompt: true,
    callback_function: (text) => (streamed += text),
  });
  const [{ generated_text }] = await generator(messages, {
    chain,
    seed,
    onStep,
    streamer,
    max_new_tokens: 6,
  });
  const prompt = tokenizer.apply_chat_template(messages, {
    add_generation_prompt: true,
    return_tensor: false,
    return_dict: false,
  });
  return { prompt, steps, streamed, text: generated_text.at(-1).content };
}

self.onmessage = ({ data }) =>
  run(data).then(postMessage, (error) => postMessage({ error: error.stack ?? String(error) }));
