// Resuming, and the files that earlier versions wrote.
import assert from 'node:assert/strict';
import { appendFileSync, copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { openJournal } from '../../tools/eval/journal.js';
import { methodNote, resultChart, resultTables } from '../../tools/eval/report.js';
import { assertClose, EXACT, newPath, PLAIN, run, SAMPLED } from './runs.js';
import { encode, standIn } from './stand-in.js';

/** A run's results, how much of its work it found done, and what it said about that. */
async function resume(args, means) {
  const [progress, warnings] = [[], []];
  const results = await run(args, {
    ...means,
    onProgress: (done) => progress.push(done),
    warn: (warning) => warnings.push(warning),
  });
  return { results, found: progress[0], warnings };
}

for (const [mode, args, stopAt] of [
  ['exact', EXACT, 2],
  ['sampled', [...SAMPLED, '--n', '40'], 56],
]) {
  test(`an interrupted ${mode} run resumes with nothing lost`, async () => {
    const journal = newPath();
    const interrupt = (done) => assert.ok(done < stopAt, 'interrupted');
    await assert.rejects(run(args, { journal, onProgress: interrupt }), /interrupted/);
    appendFileSync(journal, '{"format":1,"key":"torn');

    const progress = [];
    const resumed = await run(args, { journal, onProgress: (done) => progress.push(done) });
    assert.equal(progress[0], stopAt);
    assert.deepEqual(resumed, await run(args));

    const model = standIn();
    assert.deepEqual(await run(args, { journal, model }), resumed);
    assert.equal(model.tokensRead, 0);
  });
}

test('a journal serves a larger n, and no other seed, limit or model', async () => {
  const journal = newPath();
  await run([...SAMPLED, '--n', '10'], { journal });
  const before = readFileSync(journal, 'utf8');
  async function found(args, model) {
    const progress = [];
    const onProgress = (done) => progress.push(done);
    const results = await run([...SAMPLED, ...args], { journal, model, onProgress });
    assert.deepEqual(results, await run([...SAMPLED, ...args]));
    return progress[0];
  }
  assert.equal(await found(['--n', '25']), 90);
  assert.equal(await found(['--n', '5']), 45);
  assert.equal(await found(['--seed', '2']), 0);
  assert.equal(await found(['--max-tokens', '2']), 0);
  assert.equal(await found([], standIn({ version: 'retrained' })), 0);
  assert.ok(readFileSync(journal, 'utf8').startsWith(before));
});

test('replies are not reused once the end tokens or any model file has changed', async () => {
  const journal = newPath();
  await run(SAMPLED, { journal });
  for (const change of [{ endTokens: encode('2') }, { otherFiles: 'new' }, { tokenCount: 100 }]) {
    const model = standIn(change);
    const { results, found } = await resume(SAMPLED, { journal, model });
    assert.equal(found, 0);
    assert.deepEqual(results, await run(SAMPLED, { model }));
  }
  assert.equal((await resume(SAMPLED, { journal })).found, 144);
});

test("each line has the library's version, and another version's work is used with a word", async () => {
  const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url)));
  const journal = newPath();
  await run(SAMPLED, { journal });
  const text = readFileSync(journal, 'utf8');
  for (const line of text.trim().split('\n')) assert.equal(JSON.parse(line).library, version);
  assert.deepEqual((await resume(SAMPLED, { journal })).warnings, []);

  writeFileSync(journal, text.replaceAll(`"${version}"`, '"0.0.9"'));
  const { found, warnings } = await resume(SAMPLED, { journal });
  assert.deepEqual([found, warnings.length], [144, 1]);
  assert.match(warnings[0], /work of logit-sieve 0\.0\.9/);
});

test('a damaged journal loses only what was damaged, and counts nothing twice', async () => {
  const args = [...SAMPLED, '--n', '12', '--batch', '4'];
  const journal = newPath();
  const expected = await run(args, { journal });
  const lines = readFileSync(journal, 'utf8').split(/(?<=\n)/);
  const torn = lines[1].slice(0, 70);
  for (const [name, damaged, lost, isSaid] of [
    ['first line missing', lines.slice(1), 4, false],
    ['middle line missing', lines.toSpliced(1, 1), 4, false],
    ['line repeated', [...lines, lines[1]], 0, false],
    ['lines out of order', lines.toReversed(), 0, false],
    ['torn line', lines.with(1, `${torn}\n`), 4, true],
    ['torn line run into the next', lines.with(1, torn), 4, true],
    ['zeros', lines.with(1, '\0'.repeat(99)), 4, true],
    ['no entry', lines.with(1, 'null\n'), 4, true],
    ['no last line end', lines.with(-1, lines.at(-1).trim()), 0, false],
    ['BOM and CRLF', ['\uFEFF', ...lines.map((line) => line.replace('\n', '\r\n'))], 0, false],
  ]) {
    writeFileSync(journal, damaged.join(''));
    const { results, found, warnings } = await resume(args, { journal });
    assert.deepEqual(results, expected, name);
    assert.equal(found, 108 - lost, name);
    assert.equal(/line 2 is damaged/.test(warnings.join()), isSaid, name);
    assert.equal((await resume(args, { journal })).found, 108, name);
  }
});

test('a journal of a later format is refused, and left as it is', async () => {
  const journal = newPath();
  writeFileSync(journal, '{"format":3}\n');
  await assert.rejects(openJournal(journal), /line 1: its format is 3/);
  assert.equal(readFileSync(journal, 'utf8'), '{"format":3}\n');
});

// The files in format-1/ were written by commit 5532c7d, from the stand-in with these chains.
const stored = (name) => new URL(`format-1/${name}`, import.meta.url);
const STEADY = [
  PLAIN,
  [{ type: 'penalties', presence: 1 }],
  [{ type: 'dry', multiplier: 0.8, allowedLength: 1 }],
];
const FORMAT_1 = {
  exact: { args: EXACT, chains: STEADY, work: 3 },
  sampled: {
    args: [...SAMPLED, '--n', '6', '--batch', '4'],
    chains: [...STEADY, [{ type: 'xtc', probability: 0.5 }]],
    work: 72,
  },
};

function journalOfFormat1() {
  const path = newPath();
  copyFileSync(stored('journal.jsonl'), path);
  return path;
}

/** All that is in `before` is in `now`, save the ends of intervals, which were too close. */
function assertKeeps(now, before, path = 'results') {
  if (typeof before !== 'object' || before === null) return assert.equal(now, before, path);
  for (const key of Object.keys(before)) {
    if (key === 'low' || key === 'high') assert.equal(now[key].length, before[key].length);
    else assertKeeps(now[key], before[key], `${path}.${key}`);
  }
}

for (const [mode, { args, chains, work }] of Object.entries(FORMAT_1)) {
  const before = JSON.parse(readFileSync(stored(`results-${mode}.json`), 'utf8'));

  test(`a journal of format 1 gives its ${mode} results, with no new work`, async () => {
    const journal = journalOfFormat1();
    for (const said of [1, 0]) {
      const model = standIn();
      const { results, found, warnings } = await resume(args, { journal, chains, model });
      assert.deepEqual([found, model.tokensRead, warnings.length], [work, 0, said]);
      assertKeeps(results, before);
    }
    const original = readFileSync(stored('journal.jsonl'), 'utf8');
    assert.ok(readFileSync(journal, 'utf8').startsWith(original));
  });

  test(`a fresh ${mode} run has every field and figure of results 1, which still draw`, async () => {
    assertKeeps(await run(args, { chains }), before);
    const percent = (100 * before.chains[1].passAtK[0]).toFixed(1);
    assert.ok(resultTables(before, [1]).includes(`| ${percent} [`));
    assert.match(resultChart(before, 'title'), /penalties presence=1/);
    assert.match(methodNote(before), mode === 'exact' ? /Exact mode/ : / of 72 replies/);
  });
}

test('replies of format 1 are bound to the end tokens with which they are first used', async () => {
  const { args, chains } = FORMAT_1.sampled;
  const journal = journalOfFormat1();
  assert.equal((await resume([...args, '--k', '1'], { journal, chains })).found, 72);
  const model = standIn({ endTokens: encode('2') });
  assert.equal((await resume(args, { journal, chains, model })).found, 0);
});

test('exact chances of format 1 are measured again for tries, which need more', async () => {
  const [args, chains] = [[...EXACT, '--tries'], STEADY];
  const { results, found } = await resume(args, { journal: journalOfFormat1(), chains });
  assert.equal(found, 0);
  const fresh = await run(args, { chains });
  assertClose(results.chains[0].tries.stratified.passAtK, fresh.chains[0].tries.stratified.passAtK);
});

// The files in format-2/ were written by commit 6df49a2.
for (const [mode, args] of Object.entries({ exact: EXACT, sampled: [...SAMPLED, '--n', '6'] })) {
  test(`a journal of format 2 gives its ${mode} results, as does a fresh run`, async () => {
    const file = (name) => new URL(`format-2/${name}`, import.meta.url);
    const before = JSON.parse(readFileSync(file(`results-${mode}.json`), 'utf8'));
    const all = [...args, '--tries', '--spacing', 'stratified,even', '--k', '1,3'];
    const [journal, model] = [newPath(), standIn()];
    copyFileSync(file('journal.jsonl'), journal);
    for (const means of [{ journal, model }, {}]) {
      const results = await run(all, { ...means, chains: STEADY });
      assertKeeps({ ...results, file: before.file }, before);
    }
    assert.equal(model.tokensRead, 0);
    assert.match(resultTables(before, [3]) + resultChart(before, 'title'), /even tries/);
  });
}
