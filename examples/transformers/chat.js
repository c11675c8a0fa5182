// Streams a reply from a Transformers.js pipeline, sampled with entro-p.
//
//   node examples/transformers/chat.js "Tell me a story."
import { TextStreamer, pipeline } from '@huggingface/transformers';
import { withSampling } from 'logit-sieve/transformers';
import { ensureModel } from '../../tools/model/ensure.js';

const content = process.argv.slice(2).join(' ') || 'Tell me a story.';
const model = await ensureModel({ dtypes: ['fp32'] });
const generator = withSampling(await pipeline('text-generation', model, { dtype: 'fp32' }));

await generator([{ role: 'user', content }], {
  chain: [{ type: 'entroP' }],
  max_new_tokens: 64,
  streamer: new TextStreamer(generator.tokenizer, { skip_prompt: true }),
});
