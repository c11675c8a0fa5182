// Breaks one comparison at a time in a copy of src/, and checks that the native tests notice.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { expectedResults } from '../golden/replay.js';
import { assertKnownAnswer, knownAnswers } from '../support/known-answers.js';
import { ROOT, buildNative, goldenScript, replayNatively } from '../support/native.js';
import { nativeSampler } from '../support/native-sampler.js';

const MUTATIONS = [
  ['survivors/candidates.h', '(id < other_id)', '(id > other_id)'],
  ['survivors/candidates.c', 'kept += id < bar_id', 'kept += id <= bar_id'],
  ['survivors/candidates.c', 'if (ties == 0) continue', 'if (ties <= 1) continue'],
  ['survivors/candidates.c', 'lowest_kept < c->horizon', 'lowest_kept < c->horizon - 5'],
  ['survivors/row.c', 'if (reached < count)', 'if (reached + 1 < count)'],
  ['survivors/row.c', 'block * BLOCK + 32 < row->length', 'block * BLOCK + 33 < row->length'],
  ['survivors/row.h', 'token) == row->maxima[block]', 'token) > row->maxima[block]'],
  ['survivors/select.h', 'sums.mass >= goal.amount', 'sums.mass > goal.amount'],
  ['survivors/reach.c', '>= centre - edge', '>= centre - edge + 1'],
  ['survivors/cuts.c', 'log_ratio > SLACK', 'log_ratio > 1'],
  [
    'survivors/cuts.c',
    '(c, low) > sieve_count_listed(c, high)',
    '(c, low) < sieve_count_listed(c, high)',
  ],
  ['api/state.c', 'tokens[i] >= SIEVE_MAX_VOCAB', 'tokens[i] > SIEVE_MAX_VOCAB'],
  ['stages/top_w/transport.c', 'n->shipped[source][sink] > 0', 'n->shipped[source][sink] < 0'],
  ['stages/top_w.c', 'length > warm)', 'length > warm + 9)'],
  ['stages/top_w_exact.c', '<= p->best + ROUNDING', '<= p->best - 0.01'],
  ['stages/dry.c', 'lengths[back] < allowed', 'lengths[back] <= allowed'],
  ['stages/no_repeat_ngram.c', 'lengths[back] >= context', 'lengths[back] > context'],
  ['stages/xtc.c', 'slot != last', 'slot == last'],
  ['survivors/edits.c', 'greater(c->horizon, checked)', 'lesser(c->horizon, checked)'],
  ['text/phrase_set.c', 'cursor) <= begun', 'cursor) <= begun + 1'],
  ['stages/thinking_budget.c', 't.spent >= params->tokens', 't.spent > params->tokens'],
  ['stages/min_tokens.c', 'reply_length < params->count', 'reply_length <= params->count'],
  ['api/tries.c', 'index >= count', 'index > count'],
];

const root = join(ROOT, 'build/mutant');
const options = { root, flags: ['-O0'] };
const watchdog = { timeout: 120_000, stdio: 'pipe' };

function copySource() {
  for (const folder of ['src', 'include'])
    cpSync(join(ROOT, folder), join(root, folder), { recursive: true });
}

/** The name of the first check that fails. A mutant that does not compile fails the test instead. */
async function firstFailure() {
  const [replay, api, textApi] = ['replay', 'api', 'text_api'].map((name) =>
    buildNative(name, options),
  );
  const script = goldenScript();
  const checks = {
    'api.c': () => execFileSync(api, watchdog),
    'text_api.c': () => execFileSync(textApi, watchdog),
    async 'known answers'() {
      for (const expected of knownAnswers().filter(({ error }) => error !== 'INVALID_OPTION')) {
        await assertKnownAnswer(expected, (settings) => nativeSampler(replay, settings));
      }
    },
    'golden vectors': () =>
      assert.ok(`${replayNatively(replay, script, watchdog)}` === `${expectedResults(script)}`),
  };
  for (const [name, check] of Object.entries(checks)) {
    try {
      await check();
    } catch {
      return name;
    }
  }
}

test('the unchanged copy passes', async () => {
  copySource();
  assert.equal(await firstFailure(), undefined);
});

for (const [file, from, to] of MUTATIONS) {
  test(`${file}: ${to}`, async (t) => {
    copySource();
    const path = join(root, 'src', file);
    const source = readFileSync(path, 'utf8');
    assert.ok(source.includes(from), `${file} no longer has: ${from}`);
    writeFileSync(path, source.replace(from, to));
    const failure = await firstFailure();
    assert.ok(failure, 'no test noticed');
    t.diagnostic(`caught by ${failure}`);
  });
}
