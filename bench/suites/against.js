// This build against another checkout's, in turn, on every case that both can run.
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import * as library from 'logit-sieve';
import { formatTable } from '../../tools/eval/table.js';
import { realSteps } from '../../tools/model/real-rows.js';
import { CASES } from '../cases.js';
import { loadCliffs } from '../cliffs.js';
import { figure, ratio } from '../figures.js';
import { race, sieveContender } from '../measure.js';
import { HARD_ROWS, hardSteps } from '../rows.js';

/** @import { Contender, Library } from '../measure.js' */

/** @param {string} checkout */
export async function against(checkout) {
  /** @type {Library} */
  const other = await import(pathToFileURL(resolve(checkout, 'web/index.js')).href);

  /**
   * @param {string} name
   * @param {(library: Library) => Promise<Contender & { tokens?: number[] }>} start
   */
  async function compare(name, start) {
    const [ours, theirs] = [await start(library), await start(other)];
    const results = await race({ ours, theirs }, 7);
    const sameTokens = isDeepStrictEqual(ours.tokens, theirs.tokens);
    if (!sameTokens) process.exitCode = 1;
    const times = [results.theirs.mean, results.ours.mean].map(figure);
    const note = sameTokens ? '' : ', with other tokens';
    return [name, ...times, `${ratio(results, 'ours', 'theirs').toFixed(2)}${note}`];
  }

  const heading = ['mean step', 'that, µs', 'this, µs', 'this ÷ that'];
  const rowSets = {
    'masked words': () => realSteps('masked'),
    replies: () => realSteps('replies'),
    'hard rows': () => Object.keys(HARD_ROWS).flatMap((kind) => hardSteps(kind, 250_000)),
  };
  /** @type {Record<string, string>} */
  const tables = {};
  for (const [title, load] of Object.entries(rowSets)) {
    const steps = await load();
    const lines = [];
    for (const benchCase of CASES) {
      lines.push(await compare(benchCase.name, (lib) => sieveContender(lib, benchCase, steps)));
    }
    tables[`${title}, against ${checkout}`] = formatTable([heading, ...lines]);
  }
  const lines = [];
  for (const { name, start } of await loadCliffs()) lines.push(await compare(name, start));
  return { ...tables, [`cliffs, against ${checkout}`]: formatTable([heading, ...lines]) };
}
