import { WebWorkerMLCEngineHandler } from '@mlc-ai/web-llm';
import { withSampling } from 'logit-sieve/webllm';

const handler = withSampling(new WebWorkerMLCEngineHandler());
self.onmessage = (event) => handler.onmessage(event);
