// Streams a reply from a language model, with logit-sieve running the loop.
//
//   npm run generate -- "Tell me a story." --chain '[{"type":"entroP"}]' --seed 1
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from '@huggingface/transformers';
import { generate, transformersModel } from 'logit-sieve/generate';
import { ensureModel, modelEmbeddings, usesEmbeddings } from '../tools/model/index.js';
import { readOptions } from './generate-options.js';

async function main() {
  const { prompt, model, showStats, ...options } = await readOptions();
  const folder = await ensureModel({ model, dtypes: ['fp32'] });
  const generator = await pipeline('text-generation', folder, {
    dtype: 'fp32',
    // Spinning threads starve each other on a busy machine.
    session_options: { extra: { session: { intra_op: { allow_spinning: '0' } } } },
  });
  const { tokenizer } = generator;
  const template = join(folder, 'chat_template.jinja');
  if (existsSync(template)) tokenizer.chat_template = readFileSync(template, 'utf8');

  const reply = generate(transformersModel(generator), {
    ...options,
    embeddings: usesEmbeddings(options.chain) ? await modelEmbeddings(folder) : undefined,
    prompt: tokenizer.chat_template ? [{ role: 'user', content: prompt }] : prompt,
  });
  for await (const { text, finish, stats } of reply) {
    process.stdout.write(finish ? `${text}\n` : text);
    if (finish && showStats) console.error(JSON.stringify({ finish, ...stats }));
  }
}

main().catch((error) => {
  console.error(`generate: ${error.message}`);
  process.exitCode = 1;
});
