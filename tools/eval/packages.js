// The packages that the tool needs and the library does not: the manifest's optional peers.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

/** @param {string | URL} path */
const readManifest = (path) => JSON.parse(readFileSync(path, 'utf8'));

export const MANIFEST = readManifest(new URL('../../package.json', import.meta.url));

/** @param {string} name */
function installedVersion(name) {
  const folders = createRequire(import.meta.url).resolve.paths(name) ?? [];
  const path = folders.map((folder) => join(folder, name, 'package.json')).find(existsSync);
  return path && readManifest(path).version;
}

/**
 * The peers take any version, so that they never stand in the way of installing the library. The
 * versions to install are those of our own tests, and one that we pin decides marks.
 */
export function checkPackages() {
  const lacking = Object.keys(MANIFEST.peerDependencies).flatMap((name) => {
    const [wanted, present] = [MANIFEST.devDependencies[name], installedVersion(name)];
    if (wanted.startsWith('^')) return present ? [] : `${name}@${wanted.match(/\d+/)}`;
    return present === wanted ? [] : `${name}@${wanted}`;
  });
  if (lacking.length === 0) return;
  // ONNX Runtime's install script only downloads CUDA libraries.
  const command = `npm install --save-dev --ignore-scripts ${lacking.join(' ')}`;
  throw new Error(`the tool needs packages that the library does not. Run\n\n  ${command}\n`);
}
