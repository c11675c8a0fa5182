// Runs every JS block of the README and the docs against the packed tarball. Transformers.js finds
// the model in the cache, and WebLLM's GPU runtime is stood in for.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { cachePath } from '../../scripts/cache.js';
import { ensureModel } from '../../tools/model/ensure.js';
import { installPacked } from '../support/package.js';
import { snippets } from '../support/snippets.js';

await ensureModel();
const project = installPacked();

function provide(name, source) {
  project.write(`node_modules/${name}/package.json`, '{ "type": "module", "main": "index.js" }');
  project.write(`node_modules/${name}/index.js`, source);
}

provide(
  '@huggingface/transformers',
  `import { env } from '${import.meta.resolve('@huggingface/transformers')}';
   Object.assign(env, { localModelPath: ${JSON.stringify(cachePath('models'))}, allowRemoteModels: false });
   export * from '${import.meta.resolve('@huggingface/transformers')}';`,
);

for (const name of ['@huggingface/transformers-structured-output', 'ai', 'zod']) {
  provide(name, `export * from '${import.meta.resolve(name)}';`);
}

// Also gives Node's threads the browser's names.
provide(
  '@mlc-ai/web-llm',
  `import { Worker, parentPort } from 'node:worker_threads';
   import { webllm } from '${new URL('../support/webllm.js', import.meta.url)}';
   export const { CreateMLCEngine, CreateWebWorkerMLCEngine, WebWorkerMLCEngineHandler } = webllm;
   const deliver = (target) => (data) => target.onmessage(new MessageEvent('message', { data }));
   globalThis.Worker = class extends Worker {
     listening = this.on('message', deliver(this));
   };
   if (parentPort) {
     globalThis.self = globalThis;
     globalThis.postMessage = (message) => parentPort.postMessage(message);
     parentPort.on('message', deliver(globalThis));
   }`,
);

const blocks = snippets('js');
const worker = blocks.find(({ code }) => code.includes('self.onmessage'));
project.write('worker.js', worker.code);

const squeeze = (text) => text.replace(/\s/g, '');

for (const { place, code } of blocks.filter((block) => block !== worker)) {
  test(place, () => {
    // A page's worker would keep Node alive.
    project.write('snippet.js', code + (code.includes('./worker.js') ? 'worker.terminate();' : ''));
    const output = execFileSync(process.execPath, ['snippet.js'], {
      cwd: project.folder,
      encoding: 'utf8',
      timeout: 300_000,
    });
    assert.equal(output !== '', code.includes('console.log'));
    for (const [, promised] of code.matchAll(/^console\.log\(.*\); \/\/ (.*)$/gm)) {
      for (const part of promised.split('…'))
        assert.ok(squeeze(output).includes(squeeze(part)), `${output} lacks ${part}`);
    }
  });
}
