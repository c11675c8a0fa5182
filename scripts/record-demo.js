// Records the showcases with the real model, so that the page can show them with no download:
// node scripts/record-demo.js
import { writeFileSync } from 'node:fs';
import { AutoModelForCausalLM, AutoTokenizer } from '@huggingface/transformers';
import { transformersModel } from 'logit-sieve/generate';
import { ensureModel } from '../tools/model/ensure.js';
import { MODEL } from '../web/demo/data/model.js';
import { emptyReply, grown } from '../web/demo/generate/replies.js';
import { SCHEMAS, SHOWCASES, recipeOf, structureOf } from '../web/demo/generate/showcases.js';
import { write } from '../web/demo/generate/write.js';

const folder = await ensureModel({ dtypes: ['q8'] });
const tokenizer = await AutoTokenizer.from_pretrained(folder);
const session_options = { intraOpNumThreads: 1 };
const model = await AutoModelForCausalLM.from_pretrained(folder, { dtype: 'q8', session_options });
const loaded = transformersModel({ model, tokenizer });

const jobs = [
  ...SHOWCASES.map(({ changes }) => ({ recipe: recipeOf(changes), length: changes.maxTokens })),
  ...Object.values(SCHEMAS).map((settings) => ({ recipe: structureOf(settings), length: 0 })),
];
const replies = [];
for (const { recipe, length } of jobs) {
  let reply = emptyReply(recipe);
  await write(loaded, { recipe, length, fromPick: { ids: [] }, fromEnd: { ids: [] } }, (report) => {
    if (report.type === 'written') ({ reply } = grown(reply, report.written));
  });
  const tokens = reply.tokens.map((token) => ({ ...token, step: '' }));
  replies.push({ ...reply, time: 0, promptIds: [], tokens, isSample: true });
}
writeFileSync(
  new URL('../web/demo/generate/samples.json', import.meta.url),
  `${JSON.stringify({ version: 1, model: MODEL, replies })}\n`,
);
