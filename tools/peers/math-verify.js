// Math-Verify, the peer of the evaluation tool's marking.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cachePath } from '../../scripts/cache.js';
import { writeAtomically } from '../model/download.js';
import { ensurePython } from '../python.js';

const VERSION = '0.9.0';

/**
 * @param {[reply: string, answer: string][]} pairs
 * @returns {Promise<boolean[]>}
 */
export async function mathVerifyMarks(pairs) {
  const python = await ensurePython();
  const folder = cachePath(`math-verify-${VERSION}`);
  if (!existsSync(join(folder, 'math_verify'))) {
    const install = ['-m', 'pip', 'install', '-q', `math-verify==${VERSION}`, '--target'];
    await writeAtomically(folder, (partial) => execFileSync(python, [...install, partial]));
  }
  const script = fileURLToPath(new URL('math_marks.py', import.meta.url));
  const env = { ...process.env, PYTHONPATH: folder };
  const input = JSON.stringify(pairs);
  return JSON.parse(execFileSync(python, [script], { env, input, encoding: 'utf8' }));
}
