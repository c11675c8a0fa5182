// Records the showcases with the real model, so that the page can show them with no download:
// node scripts/record-demo.js
import { writeFileSync } from 'node:fs';
import { AutoModelForCausalLM, AutoTokenizer } from '@huggingface/transformers';
import { transformersModel } from 'logit-sieve/generate';
import { createVocabulary } from 'logit-sieve/text';
import { ensureModel } from '../tools/model/ensure.js';
import { MODEL } from '../web/demo/data/model.js';
import { emptyReply, grown } from '../web/demo/generate/replies.js';
import { SHOWCASES, recipeOf } from '../web/demo/generate/showcases.js';
import { write } from '../web/demo/generate/write.js';

const folder = await ensureModel({ dtypes: ['q8'] });
const tokenizer = await AutoTokenizer.from_pretrained(folder);
const session_options = { intraOpNumThreads: 1 };
const model = await AutoModelForCausalLM.from_pretrained(folder, { dtype: 'q8', session_options });
const loaded = {
  model: transformersModel({ model, tokenizer }),
  vocabulary: createVocabulary(tokenizer),
};

const replies = [];
for (const { settings } of Object.values(SHOWCASES)) {
  const recipe = recipeOf(settings);
  let reply = emptyReply(recipe);
  await write(
    loaded,
    { recipe, maxTokens: settings.maxTokens, replyIds: [], pairs: 0 },
    (report) => {
      if (report.type === 'written') ({ reply } = grown(reply, report));
    },
  );
  const tokens = reply.tokens.map((token) => ({ ...token, step: '' }));
  replies.push({ ...reply, time: 0, promptIds: [], tokens, isSample: true });
}
writeFileSync(
  new URL('../web/demo/generate/samples.json', import.meta.url),
  `${JSON.stringify({ version: 1, model: MODEL, replies })}\n`,
);
