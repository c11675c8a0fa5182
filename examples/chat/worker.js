import { pipeline } from '@huggingface/transformers';
import { generate, transformersModel } from 'logit-sieve/generate';

const MODEL = 'HuggingFaceTB/SmolLM2-135M-Instruct';
const STATUS = { end: 'Done', stop: 'Done', length: 'Out of tokens', abort: 'Stopped' };

const loading = pipeline('text-generation', MODEL).then(transformersModel);
loading.then(
  () => postMessage({ status: 'Ready' }),
  (error) => postMessage({ status: String(error) }),
);

let controller = new AbortController();

onmessage = async ({ data }) => {
  controller.abort();
  if (data === 'stop') return;
  const { signal } = (controller = new AbortController());
  try {
    const request = { prompt: data.messages, schema: data.schema, signal };
    const sampling = { temperature: 0.7, min_p: 0.1, max_tokens: 256 };
    for await (const { answer, finish } of generate(await loading, { ...request, ...sampling })) {
      postMessage({ text: answer, status: finish && STATUS[finish] });
    }
  } catch (error) {
    postMessage({ status: String(error) });
  }
};
