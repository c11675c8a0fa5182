// What the evaluation gets from generate: distinct tries, rewinds, requests, grammars and thinking.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { resultChart, resultTables } from '../../tools/eval/report.js';
import { assertLikely, EXACT, GREEDY, newPath, PLAIN, run, SAMPLED, TOP_2 } from './runs.js';
import { encode, END, standIn } from './stand-in.js';

const problemsFor = (...answers) => answers.map((answer) => ({ prompt: 'a', answer }));
const withRequests = (requests, args, means) =>
  run([...args, '--requests', JSON.stringify(requests)], { chains: null, ...means });

test('distinct tries are solved as often as two draws without replacement', async () => {
  const args = [...SAMPLED, '--tries', '--spacing', 'distinct', '--k', '2', '--n', '2000'];
  const results = await run(args, { chains: [TOP_2], problems: problemsFor(2) });
  // The texts that top-2 can write, from the stand-in's table.
  const [right, ...others] = [(3 / 8) * 0.75, (3 / 8) * 0.25, (5 / 8) * (2 / 3), 5 / 8 / 3];
  const chance = others.reduce((sum, first) => sum + (first * right) / (1 - first), right);
  assertLikely(results.chains[0].tries.distinct.solved[0][0], 1000, chance);
  assert.match(resultTables(results, [2]), /topK 2: distinct tries/);
  assert.match(resultChart(results, 'title'), /topK 2: distinct tries/);
});

test('more distinct tries than there are replies find every reply, even when greedy', async () => {
  const args = [...SAMPLED, '--tries', '--k', '12', '--n', '12'];
  const [journal, problems] = [newPath(), problemsFor(21, 3333, 7)];
  const { chains } = await run(args, { chains: [PLAIN, GREEDY], problems, journal });
  for (const { tries } of chains) assert.deepEqual(tries.distinct.solved, [[1, 1, 0]]);
  const model = standIn();
  await run(args, { chains: [PLAIN, GREEDY], problems, journal, model });
  assert.equal(model.tokensRead, 0);
  await assert.rejects(
    run([...EXACT, '--tries', '--spacing', 'distinct']),
    /cannot score distinct/,
  );
});

test('a ban goes back to the start of its phrase', async () => {
  const chains = [[{ type: 'banPhrases', phrases: ['12'] }, ...GREEDY]];
  const { chains: measured } = await run([...SAMPLED, '--n', '1'], {
    chains,
    problems: problemsFor(12, 1, 2),
  });
  // A mask would leave "1".
  assert.deepEqual(measured[0].right, [0, 0, 1]);
});

test('a request measures what its chain does, and keeps its keys and label', async () => {
  const [expected] = (await run(SAMPLED, { chains: [TOP_2] })).chains;
  const { chains } = await withRequests([{ top_k: 2 }, { label: 'mine', top_k: 2 }, {}], SAMPLED);
  assert.deepEqual(chains[0].right, expected.right);
  assert.deepEqual(chains[1].request, { top_k: 2 });
  const labels = chains.map(({ label }) => label);
  assert.deepEqual(labels, ['top_k=2', 'mine', "the model's defaults"]);
});

test("a request's grammar holds, and its replies are filed apart", async () => {
  const requests = [{}, { choices: ['21'] }, { schema: { const: 21 } }];
  const args = ['--n', '20', '--max-tokens', '4'];
  const { chains } = await withRequests(requests, args, { problems: problemsFor(21) });
  assert.ok(chains[0].right[0] < 10);
  assert.deepEqual([chains[1].right, chains[2].right], [[20], [20]]);
});

test('a key that the tool cannot honour is refused by name', async () => {
  for (const [request, message, args = SAMPLED] of [
    [{ min_pp: 0.1 }, /the request 'min_pp=0.1': .*min_pp/],
    [{ prompt: 'x' }, /prompt/],
    [{ n: 3 }, /cannot set n; use --n/],
    [{ max_tokens: 3 }, /use --max-tokens/],
    [{ seed: 3 }, /use --seed/],
    [{ stop: 'x' }, /use --stop/],
    [[[]], /request 1: expected an object/],
    [{ regex: '1' }, /exact mode cannot score a grammar/, EXACT],
  ]) {
    await assert.rejects(withRequests(request, args), message);
  }
});

/** A model whose template opens the thinking, and which then writes `reply`. */
function thinker(reply) {
  function next(ids) {
    const written = String.fromCharCode(...ids)
      .split('=')[1]
      .replace('<think>', '');
    const isClosedEarly = written.endsWith('</think>') && !reply.startsWith(written);
    const row = new Float32Array(128).fill(-30);
    row[
      encode(
        isClosedEarly ? '5' : reply.startsWith(written) ? `${reply}${END}`[written.length] : END,
      )[0]
    ] = 30;
    return row;
  }
  const chatIds = (message, start, { think = true } = {}) =>
    encode(`${message}=${think ? '<think>' : ''}${start}`);
  return standIn({ next, chatIds });
}

test('thinking is not the answer, and a reply that ends in it has none', async () => {
  const marks = async (args, chain = GREEDY) => {
    const model = thinker('\\boxed{7}</think>9');
    const means = { model, chains: [chain], problems: problemsFor(7, 9, 5) };
    return (await run(['--n', '1', ...args], means)).chains[0].right;
  };
  assert.deepEqual(await marks([]), [0, 1, 0]);
  assert.deepEqual(await marks(['--max-tokens', '10']), [0, 0, 0]);
  assert.deepEqual(await marks(['--max-tokens', '9', '--chat-args', '{"think":false}']), [1, 0, 0]);
  const budget = { type: 'thinkingBudget', tokens: 3, start: '<think>', end: '</think>' };
  assert.deepEqual(await marks([], [budget, ...GREEDY]), [0, 0, 1]);
});

test("an older journal's reply that ends in the prompt's thinking has no answer", async () => {
  const means = { journal: newPath(), chains: [GREEDY], problems: problemsFor(7) };
  const marks = async () =>
    (await run(['--n', '1', '--max-tokens', '9'], { ...means, model: thinker('\\boxed{7} or') }))
      .chains[0].right;
  await marks();
  const line = JSON.parse(readFileSync(means.journal, 'utf8'));
  for (const [text, right] of [
    ['\\boxed{7}', 0],
    ['6</think>7', 1],
  ]) {
    writeFileSync(means.journal, JSON.stringify({ ...line, values: [{ text, finished: false }] }));
    assert.deepEqual(await marks(), [right]);
  }
});
