#!/usr/bin/env node
// Measures pass@k for several chains on a model and a file of problems: docs/eval-tool.md.
import { checkPackages } from './packages.js';
import { USAGE } from './usage.js';

const args = process.argv.slice(2);
// npm starts scripts in the package's folder, but the user's paths start from their own.
if (process.env.npm_lifecycle_event === 'eval') process.chdir(process.env.INIT_CWD ?? '.');

try {
  if (args.includes('--help') || args.includes('-h')) console.log(USAGE);
  else {
    checkPackages();
    const { main } = await import('./main.js');
    await main(args);
  }
} catch (error) {
  console.error(`eval: ${/** @type {Error} */ (error).message}`);
  process.exitCode = 1;
}
