// Whole programs that do what the user saw, to copy.
import { readsText } from '../../core/stages.js';
import {
  FULL_LIMIT,
  MODEL,
  TOKENIZER_URL,
  VOCAB_SIZE,
  WEIGHTS_URL,
  withThinkingTags,
} from './model.js';
import { structureOf } from '../generate/showcases.js';
import { usesGeometry } from './scene.js';

/** @import { State } from '../state/state.js' */

/** @typedef {Pick<State, 'chain' | 'seed' | 'prompt' | 'maxTokens'> & { schema?: unknown, tries?: number, check?: string }} Settings */

const IN_NODE = 'Save it as reply.mjs, and run “node reply.mjs” with Node 20 or later.';
const TRANSFORMERS = 'npm install ./logit-sieve @huggingface/transformers';

/** @type {Record<State['runtime'], { label: string, install: string, where: string }>} */
export const RUNTIME_FACTS = {
  generate: { label: 'Our loop', install: TRANSFORMERS, where: IN_NODE },
  transformers: { label: 'Transformers.js', install: TRANSFORMERS, where: IN_NODE },
  webllm: {
    label: 'WebLLM',
    install: 'npm install ./logit-sieve @mlc-ai/web-llm vite',
    where:
      'It runs in a browser with WebGPU, and prints to the console. Save it as main.js, beside an ' +
      'index.html that holds <script type="module" src="main.js"></script>, and run “npx vite”.',
  },
  loop: { label: 'A plain loop', install: 'npm install ./logit-sieve', where: IN_NODE },
};

/** @param {State} state */
export const runtimesFor = ({ program }) =>
  Object.keys(RUNTIME_FACTS).slice(0, { tries: 1, schema: 3, reply: 4 }[program]);

/**
 * JSON with fewer quotes. As a plain key, `__proto__` would set a prototype.
 * @type {(value: unknown, indent?: number) => string}
 */
const literal = (value, indent) =>
  JSON.stringify(value, null, indent).replace(/"((?:[^"\\]|\\.)*)"(:?)/g, (piece, text, colon) => {
    if (colon && text === '__proto__') return "['__proto__']:";
    if (colon && /^[a-z]\w*$/i.test(text)) return `${text}:`;
    return /['\\]/.test(text) ? piece : `'${text}'${colon}`;
  });

/**
 * The part that every runtime shares: `options` for the sampler.
 * @type {(settings: Settings, ...imports: (string | false)[]) => string}
 */
function opening({ chain, seed }, ...imports) {
  const stages = withThinkingTags(chain).map(
    (stage) => `  ${literal(stage, 1).replace(/\n */g, ' ')},\n`,
  );
  const start = `${imports.filter(Boolean).join('\n')}\n\nconst chain = [\n${stages.join('')}];`;
  if (!usesGeometry(chain)) return `${start}\nconst options = { chain, seed: ${seed} };`;
  return `import { loadEmbeddings } from 'logit-sieve/embeddings';
${start}
// Top-W needs the embeddings of the model that you run.
const embeddings = await loadEmbeddings(
  '${WEIGHTS_URL}',
);
const options = { chain, seed: ${seed}, embeddings };`;
}

/** @param {Settings} settings */
const asking = ({ prompt, schema }) =>
  `const content = ${literal(prompt)};\nconst messages = [{ role: 'user', content }];` +
  (schema === undefined ? '' : `\nconst schema = ${literal(schema, 2)};`);

/** @type {(key: string, settings: Settings) => string} */
const limits = (key, { maxTokens, schema }) =>
  `${key}: ${maxTokens}${schema === undefined ? '' : ', schema'}`;

const PIPELINE_IMPORT = "import { pipeline } from '@huggingface/transformers';";
const PIPELINE = `const id = '${MODEL}';
const loaded = await pipeline('text-generation', id, { dtype: 'q8' });`;
const TEXT_SAMPLER = `const tokenizer = await fetch(
  '${TOKENIZER_URL}',
);
const vocabulary = createVocabulary(await tokenizer.json(), { endTokens: [2] });
const sampler = await createSampler({ ...options, vocabulary });`;

/** @param {Settings} settings */
function completion({ schema, tries, check = '' }) {
  if (schema !== undefined)
    return 'const { value } = await complete(model, request);\nconsole.log(value);';
  if (!tries) return 'const { text } = await complete(model, request);\nconsole.log(text);';
  return `// No reply comes twice, and the first that passes stops the rest.
const check = ({ text }) => text.toLowerCase().includes(${literal(check.toLowerCase())});
const { text, passed } = await complete(model, { ...request, n: ${tries}, check });
console.log(passed, text);`;
}

/** @type {Record<State['runtime'], (settings: Settings) => string>} */
export const SNIPPETS = {
  generate: (
    settings,
  ) => `${opening(settings, PIPELINE_IMPORT, "import { complete, transformersModel } from 'logit-sieve/generate';")}

${PIPELINE}
const model = transformersModel(loaded);

${asking(settings)}
const request = { ...options, prompt: messages, ${limits('maxTokens', settings)} };
${completion(settings)}
`,

  transformers: (
    settings,
  ) => `${opening(settings, PIPELINE_IMPORT, "import { withSampling } from 'logit-sieve/transformers';")}

${PIPELINE}
// The one line to add to your app:
const generator = await withSampling(loaded, options);

${asking(settings)}
const [reply] = await generator(messages, { ${limits('max_new_tokens', settings)} });
console.log(reply.generated_text.at(-1).content);
`,

  webllm: (
    settings,
  ) => `${opening(settings, "import { CreateMLCEngine } from '@mlc-ai/web-llm';", "import { withSampling } from 'logit-sieve/webllm';")}

const model = 'SmolLM2-135M-Instruct-q0f32-MLC';
// The one line that changes in your app:
const engine = withSampling(await CreateMLCEngine(model), options);

${asking(settings)}
const reply = await engine.chat.completions.create({ messages, ${limits('max_tokens', settings)} });
console.log(reply.choices[0].message.content);
`,

  loop(settings) {
    const usesText = settings.chain.some(readsText);
    return `${opening(settings, "import { createSampler } from 'logit-sieve';", usesText && "import { createVocabulary } from 'logit-sieve/text';")}

// Put your model here: the tokens so far go in, and a row of logits comes out.
async function nextLogits(tokens) {
  return Float32Array.from({ length: ${VOCAB_SIZE} }, (_, id) => -Math.abs(id - tokens.length));
}

${usesText ? TEXT_SAMPLER : 'const sampler = await createSampler(options);'}
const tokens = [1, 2, 3]; // the prompt
sampler.accept(tokens, { prompt: true });
for (let i = 0; i < ${settings.maxTokens}; i++) tokens.push(sampler.sample(await nextLogits(tokens)));
console.log(tokens.join(' '));
`;
  },
};

/**
 * What the state's program is to do. It throws if that is a schema that is not JSON.
 * @type {(state: State, written?: number) => Settings}
 */
export function programOf(state, written = 0) {
  const { program, chain, seed, prompt, tries, check } = state;
  const maxTokens = Math.max(state.maxTokens, written);
  if (program !== 'schema')
    return { chain, seed, prompt, maxTokens, ...(program === 'tries' && { tries, check }) };
  const recipe = structureOf(state);
  return { ...recipe, schema: recipe.structure.schema, maxTokens: FULL_LIMIT };
}
