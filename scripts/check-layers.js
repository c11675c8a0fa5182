// Fails if a file includes or imports one from a higher layer: node scripts/check-layers.js [ROOT]
import { readFileSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';

/** For each tree, its layers from the bottom up. Folders in one layer may use each other. */
const LAYERS = {
  src: [['kernels'], ['survivors'], ['text'], ['stages', 'generated'], ['api'], ['grammar']],
  web: [
    ['generated'],
    ['core'],
    ['text', 'embeddings', 'shared', 'request'],
    ['.', 'grammar'],
    ['reply'],
    ['generate'],
    ['adapters', 'ai-sdk'],
    ['demo'],
  ],
};
/** The only uses of a file outside the tree: the public headers, and the demo's data. */
const OUTSIDE = /^(src\/\S+ \.\.\/include|web\/demo\/\S+ \.\.\/(recorded|studies))\//;
const REFERENCE = /(?:#include "|^(?:import|export|\}) [^;]*?from ')(\.[^"']*)/gm;

const root = process.argv[2] ?? '.';
for (const [tree, layers] of Object.entries(LAYERS)) {
  /** @param {string} path within the tree */
  const layerOf = (path) =>
    layers.findIndex((folders) => folders.includes(path.includes('/') ? path.split('/')[0] : '.'));
  /** @param {string} message */
  const fail = (message) => {
    console.error(`${tree}/${message}`);
    process.exitCode = 1;
  };

  const names = readdirSync(join(root, tree), { recursive: true, encoding: 'utf8' });
  for (const path of names.filter((name) => /\.(c|h|js)$/.test(name))) {
    if (layerOf(path) < 0) fail(`${path} is in no layer: see scripts/check-layers.js`);
    for (const [, target] of readFileSync(join(root, tree, path), 'utf8').matchAll(REFERENCE)) {
      const used = posix.join(posix.dirname(path), target);
      if (layerOf(used) > layerOf(path)) fail(`${path} uses ${used}, of a higher layer`);
      if (used.startsWith('../') && !OUTSIDE.test(`${tree}/${path} ${used}`)) {
        fail(`${path} uses ${used}, outside ${tree}/`);
      }
    }
  }
}
