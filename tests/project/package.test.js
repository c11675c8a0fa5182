import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { STAGES } from 'logit-sieve';
import { installFromGit, installPacked } from '../support/package.js';
import { linksOf } from '../support/snippets.js';

const manifest = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
const ENTRIES = {
  'logit-sieve': 'createSampler',
  'logit-sieve/webllm': 'createProcessor',
  'logit-sieve/transformers': 'withSampling',
  'logit-sieve/shared': 'createSharedSampler',
  'logit-sieve/embeddings': 'loadEmbeddings',
  'logit-sieve/text': 'createVocabulary',
  'logit-sieve/generate': 'generate',
  'logit-sieve/grammar': 'createGrammar',
  'logit-sieve/ai-sdk': 'languageModel',
};

const packed = installPacked();

function evaluate({ run, write }, program) {
  write('program.js', program);
  return JSON.parse(run('node', 'program.js'));
}

for (const [source, install] of [
  ['npm pack', () => packed],
  ['a git URL', installFromGit],
]) {
  test(`from ${source}, it installs alone and every subpath works`, () => {
    const project = install();
    const installed = readdirSync(join(project.folder, 'node_modules'));
    assert.deepEqual(installed.sort(), ['.bin', '.package-lock.json', 'logit-sieve']);
    assert.ok(!existsSync(join(project.folder, 'node_modules/logit-sieve/node_modules')));

    const imports = Object.entries(ENTRIES).map(
      ([path, name]) => `import { ${name} } from '${path}';`,
    );
    const result = evaluate(
      project,
      `${imports.join('\n')}
      import { topPSampling } from 'logit-sieve';
      const sampler = await createSampler({ chain: [{ type: 'minP', p: 0.5 }] });
      console.log(JSON.stringify([sampler.sample([0, 5, 1]), topPSampling([1, 2, 3], 0.8)]));`,
    );
    assert.deepEqual(result, [1, [0, 0.2689, 0.7311]]);
  });
}

test('the tarball holds all that is exported, and no fixtures, demo or tests', () => {
  const modules = Object.keys(manifest.exports).filter((path) => !/\.\w+$/.test(path));
  assert.deepEqual(
    modules.map((path) => path.replace('.', 'logit-sieve')),
    Object.keys(ENTRIES),
  );
  const targets = Object.values(manifest.exports).flatMap((to) =>
    to.types ? Object.values(to) : to,
  );
  const missing = [...targets, './LICENSE'].filter((to) => !packed.files.includes(to.slice(2)));
  assert.deepEqual(missing, []);

  const published =
    /^(LICENSE|(README|CHANGELOG)\.md|docs\/.*|package\.json|web\/(?!demo\/).*\.(js|d\.ts|wasm))$/;
  const evalTool = /^(tools\/(eval\/|model\/|python\.js)|scripts\/cache\.js)/;
  const stray = packed.files.filter(
    (path) =>
      !(published.test(path) || evalTool.test(path)) || /test(?!ing\.md)|fixture/.test(path),
  );
  assert.deepEqual(stray, []);
});

test('every link in the tarball leads to a file of it', () => {
  const links = packed.files.filter((path) => path.endsWith('.md')).flatMap(linksOf);
  assert.ok(links.length > 20);
  assert.deepEqual(
    links.filter(({ target }) => !packed.files.includes(target)).map(({ link }) => link),
    [],
  );
});

test('the module option takes the exported wasm, where compiling is forbidden', () => {
  const token = evaluate(
    packed,
    `import { readFileSync } from 'node:fs';
    import { createSampler } from 'logit-sieve';
    const bytes = readFileSync(new URL(import.meta.resolve('logit-sieve/sieve.wasm')));
    const module = await WebAssembly.compile(bytes);
    WebAssembly.compile = WebAssembly.Module = undefined;
    const sampler = await createSampler({ module, chain: [{ type: 'topK', k: 1 }] });
    console.log(sampler.sample([0, 1, 5]));`,
  );
  assert.equal(token, 2);
});

/** TypeScript for the type that STAGES gives a parameter. */
function typeOf({ type, choices, min, max, orTexts }) {
  if (choices) return choices.map((choice) => `'${choice}'`).join(' | ');
  if (type === 'integer' && max - min === 1) return `${min} | ${max}`;
  return (
    {
      biases: 'Record<number | string, number>',
      tokens: 'readonly number[]',
      sequences: `readonly (readonly number[]${orTexts ? ' | string' : ''})[]`,
      boolean: 'boolean',
      text: 'string',
      texts: 'readonly string[]',
      function: "(step: import('logit-sieve').CustomStep) => void",
    }[type] ?? 'number'
  );
}

const valueOf = (p) =>
  p.type === 'function' ? '() => {}' : JSON.stringify(p.default ?? p.example);

function stageChecks([type, { params }]) {
  const entries = Object.entries(params);
  const isOptional = (p) => 'default' in p || p.fromVocabulary;
  const fields = entries.map(([key, p]) => `${key}${isOptional(p) ? '?' : ''}: ${typeOf(p)}`);
  const values = entries.map(([key, p]) => `${key}: ${valueOf(p)}`);
  const call = (...more) =>
    `createSampler({ chain: [{ type: '${type}', ${[...values, ...more]} }] });`;
  return `
    true satisfies Same<import('logit-sieve').${type[0].toUpperCase()}${type.slice(1)}Stage['type'], '${type}'>;
    true satisfies Same<Extract<Stage, { type: '${type}' }>, { type: '${type}'; ${fields.join('; ')} }>;
    ${call()}
    // @ts-expect-error
    ${call('minKep: 1')}`;
}

test('the types check in a strict project, and agree with STAGES', () => {
  const types = Object.keys(STAGES).map((type) => `'${type}'`);
  packed.write(
    'app.ts',
    `import { SieveError, createSampler, type Sampler, type Stage } from 'logit-sieve';
    import type { DrawOptions, Embeddings, Tokenizer, Vocabulary } from 'logit-sieve';
    import { cachedEmbeddings, loadEmbeddings } from 'logit-sieve/embeddings';
    import type { CachedOptions, LoadOptions, QuantizedEmbeddings } from 'logit-sieve/embeddings';
    import { createVocabulary, type VocabularySource } from 'logit-sieve/text';
    import { connect, createSharedSampler, type Handle } from 'logit-sieve/shared';
    import { withSampling } from 'logit-sieve/transformers';
    import { createProcessor } from 'logit-sieve/webllm';

    type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
    true satisfies Same<Stage['type'], ${types.join(' | ')}>;
    ${Object.entries(STAGES).map(stageChecks).join('\n')}

    const embeddings = await loadEmbeddings('model.safetensors', { onProgress: (p) => p.total });
    const sampler: Sampler = await createSampler({ embeddings, seed: 1n });
    const token = sampler.sample(new Float32Array(3), { logprobs: 2 });
    true satisfies Same<typeof token, number>;
    // @ts-expect-error
    sampler.sample('logits');
    // @ts-expect-error
    new SieveError('NO_SUCH_CODE', '');

    embeddings satisfies Embeddings;
    sampler.sample(undefined, { uniform: 0.5 } satisfies DrawOptions);
    ({ vocabSize: 1, encode: () => [0], decode: () => '' }) satisfies Tokenizer;
    ({ headers: {} }) satisfies LoadOptions;
    const vocabulary: Vocabulary = createVocabulary(['a'] satisfies VocabularySource);
    const cached = await cachedEmbeddings('org/model', { file: '.onnx' } satisfies CachedOptions);
    if ('scales' in cached) cached satisfies QuantizedEmbeddings;
    await createSampler({ vocabulary, embeddings: cached });
    // @ts-expect-error
    createVocabulary('tokenizer.json');

    const shared = await createSharedSampler({ vocabSize: 3, embeddings });
    const handle: Handle = shared.handle;
    const drawn = connect(handle).sampleSync((logits) => logits.fill(0));
    true satisfies Same<typeof drawn, number | null>;
    // @ts-expect-error
    createSharedSampler({});
    // @ts-expect-error
    withSampling({}, { chain: [{ type: 'minp', p: 0.1 }] });
    // @ts-expect-error
    createProcessor({ chain: [{ type: 'minP' }] });`,
  );
  const compilerOptions = {
    strict: true,
    noEmit: true,
    module: 'nodenext',
    target: 'es2022',
    types: [],
  };
  packed.write('tsconfig.json', JSON.stringify({ compilerOptions, files: ['app.ts'] }));
  try {
    packed.run('node', fileURLToPath(import.meta.resolve('typescript/bin/tsc')));
  } catch ({ stdout, stderr }) {
    assert.fail(stdout + stderr);
  }
});
