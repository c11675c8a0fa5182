// Streams replies from WebLLM in a worker, sampled with entro-p. It needs WebGPU.
//
//   npx vite examples/webllm
import { CreateWebWorkerMLCEngine } from '@mlc-ai/web-llm';
import { withSampling } from 'logit-sieve/webllm';

const MODEL = 'SmolLM2-360M-Instruct-q4f32_1-MLC';

const [form] = document.forms;
const [input] = document.getElementsByTagName('input');
const [button] = document.getElementsByTagName('button');
const [output] = document.getElementsByTagName('output');

/** @param {unknown} error */
const show = (error) => (output.value = String(error));

async function start() {
  const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  const engine = withSampling(
    await CreateWebWorkerMLCEngine(worker, MODEL, {
      initProgressCallback: ({ text }) => (output.value = text),
    }),
  );

  async function reply() {
    const chunks = await engine.chat.completions.create({
      messages: [{ role: 'user', content: input.value }],
      chain: [{ type: 'entroP' }],
      temperature: 0.7,
      max_tokens: 128,
      stream: true,
    });
    output.value = '';
    for await (const { choices } of chunks) output.value += choices[0].delta.content ?? '';
  }

  form.onsubmit = async (event) => {
    event.preventDefault();
    button.disabled = true;
    await reply().catch(show);
    button.disabled = false;
  };
  button.disabled = false;
}

start().catch(show);
