// Programs that run a chain, for the user to copy.
import { MODEL, TOKENIZER_URL, VOCAB_SIZE, WEIGHTS_URL } from './model.js';
import { usesGeometry } from './scene.js';

/** @import { Chain } from 'logit-sieve' */
/** @import { State } from '../state/state.js' */

/** @typedef {Pick<State, 'chain' | 'seed' | 'prompt' | 'maxTokens'>} Settings */

/** @type {Record<State['runtime'], string>} */
export const INSTALL = {
  webllm: 'npm install ./logit-sieve @mlc-ai/web-llm',
  transformers: 'npm install ./logit-sieve @huggingface/transformers',
  generate: 'npm install ./logit-sieve @huggingface/transformers',
  loop: 'npm install ./logit-sieve',
};

/** @param {Chain} chain */
function chainLiteral(chain) {
  const requoted = (/** @type {string} */ string) =>
    /['\\]/.test(string) ? string : `'${string.slice(1, -1)}'`;
  const lines = chain.map((stage) => {
    const fields = Object.entries(stage).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
    return `  { ${fields.join(', ').replace(/"(?:[^"\\]|\\.)*"/g, requoted)} },\n`;
  });
  return `[\n${lines.join('')}]`;
}

/** @param {Chain} chain */
const usesText = (chain) =>
  chain.some(
    (stage) =>
      stage.type === 'banPhrases' ||
      stage.type === 'thinkingBudget' ||
      (stage.type === 'dry' && stage.breakers?.some((breaker) => typeof breaker === 'string')),
  );

/**
 * The part that every runtime shares: `options` for the sampler.
 * @param {Settings} settings
 * @param {string[]} imports
 */
function opening({ chain, seed }, imports) {
  const lines = [...imports, '', `const chain = ${chainLiteral(chain)};`];
  if (!usesGeometry(chain)) return `${lines.join('\n')}\nconst options = { chain, seed: ${seed} };`;
  return `import { loadEmbeddings } from 'logit-sieve/embeddings';
${lines.join('\n')}
// Top-W needs the embeddings of the model that you run.
const embeddings = await loadEmbeddings(
  '${WEIGHTS_URL}',
);
const options = { chain, seed: ${seed}, embeddings };`;
}

/** @param {Settings} settings */
const messages = ({ prompt }) =>
  `const content = ${JSON.stringify(prompt)};\nconst messages = [{ role: 'user', content }];`;

const IMPORTS = {
  pipeline: "import { pipeline } from '@huggingface/transformers';",
  sampler: "import { createSampler } from 'logit-sieve';",
  vocabulary: "import { createVocabulary } from 'logit-sieve/text';",
};
const PIPELINE = "pipeline('text-generation', model, { dtype: 'q8' })";
const TEXT_SAMPLER = `const tokenizer = await fetch(
  '${TOKENIZER_URL}',
);
const vocabulary = createVocabulary(await tokenizer.json());
const sampler = await createSampler({ ...options, vocabulary });`;

/** @type {Record<State['runtime'], (settings: Settings) => string>} */
export const SNIPPETS = {
  webllm: (settings) => `${opening(settings, [
    "import { CreateMLCEngine } from '@mlc-ai/web-llm';",
    "import { withSampling } from 'logit-sieve/webllm';",
  ])}

const model = 'SmolLM2-135M-Instruct-q0f32-MLC';
// The one line that changes in your app:
const engine = withSampling(await CreateMLCEngine(model), options);

${messages(settings)}
const reply = await engine.chat.completions.create({ messages, max_tokens: ${settings.maxTokens} });
console.log(reply.choices[0].message.content);
`,

  transformers: (settings) => `${opening(settings, [
    IMPORTS.pipeline,
    "import { withSampling } from 'logit-sieve/transformers';",
  ])}

const model = '${MODEL}';
const loaded = await ${PIPELINE};
// The one line to add to your app:
const generator = await withSampling(loaded, options);

${messages(settings)}
const [reply] = await generator(messages, { max_new_tokens: ${settings.maxTokens} });
console.log(reply.generated_text.at(-1).content);
`,

  generate: (settings) => `${opening(settings, [
    IMPORTS.pipeline,
    IMPORTS.sampler,
    "import { generate, transformersModel } from 'logit-sieve/generate';",
    IMPORTS.vocabulary,
  ])}

const model = '${MODEL}';
const loaded = await ${PIPELINE};
const vocabulary = createVocabulary(loaded.tokenizer);
const sampler = await createSampler({ ...options, vocabulary });

${messages(settings)}
// This loop guesses ahead, and steps back from a banned phrase.
const request = { sampler, prompt: messages, maxTokens: ${settings.maxTokens} };
let reply = '';
for await (const { text } of generate(transformersModel(loaded), request)) reply += text;
console.log(reply);
`,

  loop: (
    settings,
  ) => `${opening(settings, [IMPORTS.sampler, ...(usesText(settings.chain) ? [IMPORTS.vocabulary] : [])])}

// Put your model here: the tokens so far go in, and a row of logits comes out.
async function nextLogits(tokens) {
  return Float32Array.from({ length: ${VOCAB_SIZE} }, (_, id) => -Math.abs(id - tokens.length));
}

${usesText(settings.chain) ? TEXT_SAMPLER : 'const sampler = await createSampler(options);'}
const tokens = [1, 2, 3]; // the prompt
sampler.accept(tokens, { prompt: true });
for (let i = 0; i < ${settings.maxTokens}; i++) tokens.push(sampler.sample(await nextLogits(tokens)));
console.log(tokens.join(' '));
`,
};
