// Both modes of the evaluation, on a model whose probabilities are known.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { parseHTML } from 'linkedom';
import { createSampler } from 'logit-sieve';
import { resultChart, resultTables } from '../../tools/eval/report.js';
import {
  assertClose,
  assertLikely,
  CHANCES,
  EXACT,
  newPath,
  PLAIN,
  PROBLEMS,
  run,
  SAMPLED,
  TOP_2,
} from './runs.js';
import { encode, END, logitsAfter, standIn } from './stand-in.js';

test('the exact mode multiplies the probabilities of the answer and its terminator', async () => {
  const { format, mode, ks, chains } = await run([...EXACT, '--k', '7,1']);
  assert.deepEqual([format, mode, ks], [1, 'exact', [1, 7]]);
  chains.forEach(({ q, passAtK }, i) => {
    assertClose(q, CHANCES[i]);
    const mean = (k) => CHANCES[i].reduce((sum, chance) => sum + 1 - (1 - chance) ** k, 0) / 3;
    assertClose(passAtK, [mean(1), mean(7)]);
  });
  const gains = chains[2].passAtK.map((value, i) => value - chains[0].passAtK[i]);
  assertClose(chains[2].difference.passAtK, gains);
});

test("without --stop, any of the model's stop tokens is the terminator", async () => {
  const one = await run(['--exact']);
  assertClose(one.chains[0].q, [0.5 * 0.6 * 0.1, 0, 0.5 * 0.1]);
  const two = await run(['--exact'], { model: standIn({ endTokens: encode(`${END}\n`) }) });
  assertClose(two.chains[0].q, [0.5 * 0.6, 0.3 * 0.75, 0.5 * 0.4]);
  await assert.rejects(run(['--exact'], { model: standIn({ endTokens: [] }) }), /--stop/);
});

test("the exact mode gives filter's probabilities for stages with history and state", async () => {
  const chains = [
    [{ type: 'penalties', presence: 1 }],
    [{ type: 'penalties', presence: 1, scope: 'reply' }],
    [{ type: 'adaptiveP', target: 0.3, decay: 0.2 }],
    [{ type: 'mirostat', tau: 0.6, eta: 1 }],
  ];
  const problems = ['say 2', 'say 1'].map((prompt) => ({ prompt, answer: 12 }));
  const results = await run(EXACT, { problems, chains });
  for (const [i, chain] of chains.entries()) {
    const expected = [];
    for (const { prompt } of problems) {
      const sampler = await createSampler({ chain });
      const ids = encode(`<user>${prompt}=`);
      sampler.accept(ids, { prompt: true });
      let chance = 1;
      for (const token of encode('12\n')) {
        const survivors = sampler.filter(logitsAfter(ids));
        chance *= survivors.probs[survivors.ids.indexOf(token)] ?? 0;
        sampler.commit(token);
        ids.push(token);
      }
      expected.push(chance);
    }
    assertClose(results.chains[i].q, expected);
  }
  assert.notDeepEqual(results.chains[0].q, results.chains[1].q);
});

test('what prompts share is read once, whatever the number of chains', async () => {
  const template = newPath();
  writeFileSync(template, `${'x'.repeat(300)}{prompt}${'y'.repeat(300)}=\n`);
  const model = standIn();
  const { chains } = await run([...EXACT, '--raw', '--template', template], { model });
  assertClose(chains[0].q, CHANCES[0]);
  assert.equal(model.tokensRead, 300 + 3 * 301 + 'a12b2c!2'.length);
});

test('prompts that share nothing, and a lone prompt, are scored alike', async () => {
  const problems = PROBLEMS.map(({ prompt, answer }) => ({ prompt: `${prompt}=`, answer }));
  assertClose((await run([...EXACT, '--raw'], { problems })).chains[0].q, CHANCES[0]);
  const alone = await run(EXACT, { problems: PROBLEMS.slice(0, 1) });
  assertClose(alone.chains[0].q, CHANCES[0].slice(0, 1));
});

test('sampled counts follow the known chances, with either terminator', async () => {
  const n = 2000;
  const { chains } = await run([...SAMPLED, '--n', `${n}`, '--batch', '300']);
  const chances = [
    [0.5 * 0.6, 0.3 * 0.75, 0.5 * 0.4],
    [1, 0, 0],
    [(5 / 8) * (2 / 3), (3 / 8) * 0.75, (5 / 8) * (1 / 3)],
  ];
  chains.forEach(({ right, passAtK }, i) => {
    right.forEach((count, p) => assertLikely(count, n, chances[i][p]));
    assertClose([passAtK[0]], [(right[0] + right[1] + right[2]) / (3 * n)]);
    assertClose([passAtK.at(-1)], [right.filter(Boolean).length / 3]);
  });
  assertLikely(chains[0].unfinished, 3 * n, 0.2);
  assert.equal(chains[2].unfinished, 0);
});

test('the seed decides the replies; the batch size and the other chains do not', async () => {
  const right = async (args, chains = [PLAIN]) =>
    (await run([...SAMPLED, '--n', '200', ...args], { chains })).chains.at(-1).right;
  const expected = await right([]);
  assert.deepEqual(await right(['--batch', '7'], [TOP_2, PLAIN]), expected);
  assert.notDeepEqual(await right(['--seed', '1']), expected);
});

test('the sampled mode takes XTC, which the exact mode refuses', async () => {
  const chains = [[{ type: 'xtc', probability: 1, threshold: 0.25 }]];
  await assert.rejects(run(EXACT, { chains }), /cannot score xtc/);
  const problems = [{ prompt: 'a', answer: 12 }];
  assert.deepEqual((await run(SAMPLED, { chains, problems })).chains[0].right, [0]);
});

test('a problem too long for the model is named before any work', async () => {
  const model = standIn();
  const problems = [PROBLEMS[0], { prompt: 'x'.repeat(1000), answer: 1 }];
  await assert.rejects(run(SAMPLED, { problems, model }), /line 2: .* the model takes 1000/);
  assert.equal(model.tokensRead, 0);
});

test('the table and the chart show the results', async () => {
  const results = await run(EXACT);
  const tables = resultTables(results, [1, 10]);
  assert.match(tables, /\| plain sampling \| 21\.5 \[\d+\.\d, \d+\.\d\] +\| 89\.4 /);
  assert.match(tables, /\| topK 2 +\| \+7\.3 \[/);
  const { low, high } = results.chains[2].difference;
  const ends = [low[0], high[0]].map((end) => (100 * end).toFixed(1).replace('-', '−'));
  assert.ok(tables.includes(`+7.3 [${ends.join(', ')}]`), tables);

  const lines = (svg) => parseHTML(svg).document.querySelectorAll('[aria-label=line] path').length;
  const svg = resultChart(results, '<b>&');
  assert.equal(lines(svg), 3);
  assert.match(svg, />&lt;b&gt;&amp;</);
  assert.match(svg, /^<svg [^>]*xmlns="http:\/\/www.w3.org\/2000\/svg"/);

  const grid = [[{ type: 'temperature', value: Array.from({ length: 14 }, (_, i) => i / 4) }]];
  const crowded = resultChart(await run(EXACT, { chains: grid }), 'grid');
  assert.equal(lines(crowded), 10);
  assert.match(crowded, /10 of 14 chains/);
});

test('every --stop ends an answer, in both modes', async () => {
  const options = { problems: [{ prompt: 'a', answer: 1 }], chains: [PLAIN] };
  const stops = ['--stop', '\\n', '--stop', '2'];
  const exact = await run(['--exact', ...stops, '--stop', '2\\n', '--stop', '2'], options);
  assertClose(exact.chains[0].q, [0.5 * (0.3 + 0.6)]);
  const sampled = await run([...stops, '--n', '500', '--max-tokens', '4'], options);
  assertLikely(sampled.chains[0].right[0], 500, 0.5);
  assert.deepEqual(sampled.stop, ['\n', '2']);
  await assert.rejects(run(['--exact', ...stops]), /line 1: no reply can be this answer/);
});

test('text stages work, and a banned phrase spares the end token', async () => {
  const chains = [[{ type: 'banPhrases', phrases: ['end', '3'], wordStart: [false, true] }]];
  const results = await run(['--exact'], { chains, problems: PROBLEMS.slice(0, 1) });
  assertClose(
    results.chains.flatMap(({ q }) => q),
    Array(2).fill((5 / 8) * 0.6 * 0.1),
  );
});

test("a chain's error names the chain, and the problem if it has one", async () => {
  const chains = [PLAIN, [{ type: 'logitBias', ban: encode('3') }]];
  const problems = [PROBLEMS[0], { prompt: 'x=3', answer: 3 }];
  const model = standIn({ chatIds: (text, reply) => encode(text.padEnd(2, '=') + reply) });
  for (const args of [EXACT, SAMPLED]) {
    await assert.rejects(
      run(args, { chains, problems, model }),
      /the chain 'logitBias ban=\[51\]' failed on line 2's problem: .*mask/,
    );
  }
  const beyond = [PLAIN, [{ type: 'logitBias', ban: [128] }]];
  await assert.rejects(run(EXACT, { chains: beyond }), /the chain 'logitBias ban=\[128\]': /);
});
