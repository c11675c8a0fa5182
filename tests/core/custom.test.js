import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createSampler } from 'logit-sieve';
import { rowByRule } from '../golden/replay.js';

const custom = (apply) => ({ type: 'custom', apply });
const ROW = [1, 4, 2, 3];

test('it sees the survivors in rank order, on the scale that earlier stages left', async () => {
  const seen = [];
  const chain = [
    { type: 'topK', k: 3 },
    { type: 'temperature', value: 0.5 },
    custom((step) => void seen.push(step)),
  ];
  const sampler = await createSampler({ chain });
  sampler.accept([2, 0], { prompt: true });
  sampler.accept([3]);
  sampler.sample(ROW);
  assert.deepEqual(seen, [
    {
      ids: Uint32Array.of(1, 3, 2),
      logits: Float64Array.of(8, 6, 4),
      history: Uint32Array.of(2, 0, 3),
      replyLength: 1,
    },
  ]);
});

test('its edits and cuts reach later stages and the trace', async () => {
  const rule = custom(({ logits }) => logits.set([-Infinity, 0, 0, 9]));
  const sampler = await createSampler({ chain: [rule, { type: 'topK', k: 2 }] });
  assert.deepEqual([...sampler.filter(ROW).ids], [0, 2]);
  const { stages, cutBy } = sampler.trace(ROW);
  assert.deepEqual([...cutBy], [-1, 0, -1, 1]);
  const weights = ROW.map(Math.exp);
  assert.ok(Math.abs(stages[0].mass - (1 - weights[1] / weights.reduce((a, b) => a + b))) < 1e-6);
});

test('one that edits nothing changes no bit', async () => {
  const around = (...inner) => [
    { type: 'temperature', value: 0.7 },
    ...inner,
    { type: 'topP', p: 0.9 },
  ];
  const row = rowByRule('broad', 1, 3000);
  const [plain, watched] = await Promise.all(
    [around(), around(custom(({ logits }) => logits.slice()))].map((chain) =>
      createSampler({ chain }),
    ),
  );
  assert.deepEqual(watched.filter(row), plain.filter(row));
});

test('it is called once a step, even where the chain runs twice', async () => {
  let calls = 0;
  const count = custom(() => void calls++);
  const row = rowByRule('broad', 1, 12_000);
  // A penalty this large sends min-p below the tokens that it passed over.
  const deep = [{ type: 'penalties', presence: 50, window: -1 }, { type: 'minP', p: 1e-9 }, count];
  const sampler = await createSampler({ chain: deep, maxHistory: 20_000 });
  sampler.accept([...row.keys()]);
  sampler.sample(row);
  sampler.sample(row, { logprobs: 3 });
  sampler.tries(2)[0].filter(row);
  assert.equal(calls, 3);

  const infinite = await createSampler({ chain: [count, { type: 'logitBias', ban: [0] }] });
  assert.throws(() => infinite.sample([Infinity, 1]), { code: 'NO_CANDIDATES' });
  infinite.setChain([{ type: 'logitBias', ban: [0] }, count]);
  assert.equal(infinite.sample([Infinity, 1]), 1);
  assert.equal(calls, 5);
});

test('each fork calls the functions of its own chain', async () => {
  const only = (token) => custom(({ ids, logits }) => (logits[ids.indexOf(token)] = Infinity));
  const sampler = await createSampler({ chain: [only(0)] });
  const fork = sampler.fork();
  fork.setChain([only(2)]);
  assert.deepEqual(
    [sampler, fork, sampler].map((each) => each.sample(ROW)),
    [0, 2, 0],
  );
});

test('a failure reaches the caller, and leaves the sampler as it was', async () => {
  let fault;
  const sampler = await createSampler({
    chain: [custom((step) => fault?.(step)), { type: 'mirostat' }],
  });
  const fork = sampler.fork();
  sampler.sample(ROW);
  const before = sampler.save();
  const own = new RangeError('mine');
  for (const [apply, expected] of [
    [() => assert.fail(own), (error) => error === own],
    [() => sampler.sample(ROW), { code: 'BAD_STATE', message: /from a custom stage/ }],
    [() => fork.accept([1]), { code: 'BAD_STATE', message: /from a custom stage/ }],
    [async () => {}, { code: 'INVALID_OPTION', message: /in place/ }],
    [({ logits }) => logits.map((x) => -x), { code: 'INVALID_OPTION', message: /in place/ }],
    [(step) => (step.logits = []), TypeError],
    [({ logits }) => (logits[1] = NaN), { code: 'NAN_LOGIT', message: /logit 3 is NaN/ }],
    [({ logits }) => logits.fill(-Infinity), { code: 'NO_CANDIDATES' }],
  ]) {
    fault = apply;
    assert.throws(() => sampler.sample(ROW), expected);
    assert.deepEqual(sampler.save(), before);
  }
  // Were the C stack left unwound, this many throws would overflow it.
  fault = () => assert.fail(own);
  for (let i = 0; i < 2000; i++) assert.throws(() => sampler.sample(ROW), RangeError);
  fault = undefined;
  assert.ok(sampler.sample(ROW) < 4);
});
