import assert from 'node:assert/strict';
import { on, once } from 'node:events';
import { describe, test } from 'node:test';
import { Worker } from 'node:worker_threads';
import { connect, createSharedSampler } from 'logit-sieve/shared';
import { OPTIONS, expectedTokens, runModel, runSampler } from '../support/shared-threads.js';

const STEPS = 500;
const tokens = await expectedTokens(STEPS);

/** Starts a worker, and returns a function that awaits its next message. */
function spawn(workerData) {
  const url = new URL('../support/shared-worker.js', import.meta.url);
  const messages = on(new Worker(url, { workerData }), 'message');
  return async () => (await messages.next()).value[0];
}

async function inTwoWorkers(samplerJob, modelJob) {
  const fromSampler = spawn(samplerJob);
  const fromModel = spawn({ ...modelJob, handle: await fromSampler() });
  return { sampler: await fromSampler(), model: await fromModel() };
}

for (const next of ['next', 'nextSync']) {
  for (const sample of ['sample', 'sampleSync']) {
    describe(`workers calling ${next} and ${sample}`, () => {
      const run = (samplerJob, modelJob) =>
        inTwoWorkers({ method: next, ...samplerJob }, { method: sample, ...modelJob });

      test('draw what one thread draws, until either closes', async () => {
        const expected = { sampler: { tokens }, model: { tokens } };
        assert.deepEqual(await run({}, { steps: STEPS }), expected);
        assert.deepEqual(await run({ steps: STEPS }, {}), expected);
      });

      test("both get the model's error", async () => {
        const { sampler, model } = await run({}, { failAt: 3 });
        const error = 'BAD_STATE: the connection was closed: device lost';
        assert.deepEqual(sampler, { tokens: tokens.slice(0, 3), error });
        assert.match(model.error, /^undefined: device lost$/);
      });

      test("both get the sampler's error", async () => {
        const { sampler, model } = await run({}, { nanAt: 3 });
        assert.match(sampler.error, /^NAN_LOGIT: logit 3 is NaN/);
        assert.match(model.error, /^NAN_LOGIT: the sampler failed: logit 3 is NaN/);
        assert.deepEqual(model.tokens, tokens.slice(0, 3));
      });
    });
  }
}

test('either side can be the main thread', async () => {
  let fromModel;
  const start = (handle) => (fromModel = spawn({ handle, method: 'sampleSync', steps: STEPS }));
  assert.deepEqual(await runSampler({ method: 'next' }, start), { tokens });
  assert.deepEqual(await fromModel(), { tokens });

  const fromSampler = spawn({ method: 'nextSync' });
  const job = { handle: await fromSampler(), method: 'sample', steps: STEPS };
  assert.deepEqual(await runModel(job), { tokens });
  assert.deepEqual(await fromSampler(), { tokens });
});

test("a worker's crash, passed to close, ends the wait", async () => {
  const sampler = await createSharedSampler(OPTIONS);
  const worker = new Worker('throw new Error("no such model")', { eval: true });
  worker.on('error', (error) => sampler.close(error));
  await assert.rejects(sampler.next(), { code: 'BAD_STATE', message: /no such model/ });
});

test('a third thread can close with the handle, while the sampler blocks', async () => {
  const url = new URL('../support/shared-worker.js', import.meta.url);
  const worker = new Worker(url, { workerData: { method: 'nextSync' } });
  const [handle] = await once(worker, 'message');
  connect(handle).close();
  assert.deepEqual(await once(worker, 'message'), [{ tokens: [] }]);
});

describe('on one thread', () => {
  const favour = (token) => (row) => (row.fill(-Infinity)[token] = 0);
  const badState = (message) => ({ name: 'SieveError', code: 'BAD_STATE', message });

  async function pair(options, modelOptions) {
    const sampler = await createSharedSampler({ vocabSize: 100, seed: 1, ...options });
    const model = connect(structuredClone(sampler.handle), modelOptions);
    const step = (write, choose) => Promise.all([model.sample(write), sampler.next(choose)]);
    return { sampler, model, step };
  }

  test('the model writes into the wasm memory itself, even after it has grown', async () => {
    const { sampler, step } = await pair();
    const observe = (inner) => {
      assert.ok(inner.logits.buffer instanceof SharedArrayBuffer);
      return inner.sample();
    };
    assert.deepEqual(await step(favour(5), observe), [5, 5]);
    const breakers = Array.from({ length: 200_000 }, (_, i) => [
      i % 100,
      ((i / 100) % 100) | 0,
      (i / 1e4) | 0,
    ]);
    assert.ok(4 * breakers.flat().length > sampler.handle.row.buffer.byteLength);
    sampler.setChain([{ type: 'dry', multiplier: 1, breakers }]);
    assert.deepEqual(await step(favour(6), observe), [6, 6]);
  });

  test('a step can use a grammar mask and log-probabilities', async () => {
    const { step } = await pair();
    let logprobs;
    const drawn = await step(
      (row) => row.fill(0),
      (sampler) => {
        const token = sampler.sample(undefined, {
          allowed: Int32Array.of(0, 4, 0, 0),
          logprobs: 1,
        });
        logprobs = sampler.logprobs;
        return token;
      },
    );
    assert.deepEqual(drawn, [34, 34]);
    assert.ok(Math.abs(logprobs.model.logprob + Math.log(100)) < 1e-6);
  });

  test('accept, reset and setChain work between steps', async () => {
    const { sampler, step } = await pair();
    const slope = (row) => row.forEach((_, i) => (row[i] = -i));
    sampler.setChain([
      { type: 'penalties', presence: 50 },
      { type: 'temperature', value: 0 },
    ]);
    sampler.accept([0, 1], { prompt: true });
    assert.deepEqual(await step(slope), [2, 2]);
    sampler.reset();
    assert.deepEqual(await step(slope), [0, 0]);
  });

  test('nobody gets the row while it is being written or read', async () => {
    const { sampler, model } = await pair();
    const intruder = connect(sampler.handle);
    const inUse = () => {
      for (const connection of [model, intruder]) {
        assert.throws(() => connection.sampleSync(favour(9)), badState(/row is in use/));
      }
    };
    const drawn = sampler.next((inner) => {
      inUse();
      assert.throws(() => sampler.nextSync(), badState(/has not finished/));
      return inner.sample();
    });
    const token = await model.sample(async (row) => {
      favour(8)(row);
      inUse();
      await new Promise((resume) => setTimeout(resume, 20));
      favour(4)(row);
    });
    assert.deepEqual([token, await drawn], [4, 4]);
  });

  test('a failed step leaves the connection open', async () => {
    const { sampler, model, step } = await pair();
    for (const [write, choose, code] of [
      [(row) => row.fill(-Infinity), undefined, 'NO_CANDIDATES'],
      [favour(1), () => 100, 'BAD_TOKEN'],
      [favour(1), async () => 1, 'BAD_TOKEN'],
    ]) {
      const calls = [model.sample(write), sampler.next(choose)];
      await Promise.all(calls.map((call) => assert.rejects(call, { code })));
    }
    assert.deepEqual(await step(favour(2)), [2, 2]);
  });

  test('an async write closes a blocking connection', async () => {
    const { sampler, model } = await pair();
    assert.throws(() => model.sampleSync(async () => {}), /needs sample, not sampleSync/);
    await assert.rejects(sampler.next(), /needs sample, not sampleSync/);
  });

  test('the first close counts, with any reason', async () => {
    for (const [reason, message] of [
      ['stop ✋', /closed: stop ✋$/],
      [new Error('\0'.repeat(1e6)), /closed: \0{1000}$/],
      [new Event('error'), /no reason given/],
    ]) {
      const { sampler, model } = await pair();
      model.close(reason);
      sampler.close();
      assert.throws(() => sampler.nextSync(), badState(message));
      await assert.rejects(model.sample(assert.fail), badState(message));
    }
  });

  test('a timeout closes the connection for both sides', async () => {
    const silent = badState(/did not take its turn within 5 ms/);
    for (const wait of [
      ({ sampler }) => sampler.next(),
      ({ sampler }) => sampler.nextSync(),
      ({ model }) => model.sample(favour(1)),
      ({ model }) => model.sampleSync(favour(1)),
    ]) {
      const ends = await pair({ timeout: 5 }, { timeout: 5 });
      await assert.rejects(async () => wait(ends), silent);
      await assert.rejects(ends.sampler.next(), silent);
      await assert.rejects(ends.model.sample(assert.fail), silent);
    }
  });

  test('bad arguments are named', async () => {
    const { sampler, model, step } = await pair();
    for (const [call, message] of [
      [() => createSharedSampler(), /options must be an object/],
      [() => createSharedSampler({}), /needs the vocabSize option/],
      [() => createSharedSampler({ vocabSize: 4, module: {} }), /no module option/],
      [() => createSharedSampler({ vocabSize: 4, timeout: 0 }), /timeout must be a positive/],
      [() => createSharedSampler({ vocabSize: 4, sed: 0 }), /unknown key "sed"/],
      [() => connect(sampler), /handle must be a shared sampler's handle/],
      [() => connect(), /handle must be/],
      [() => connect(sampler.handle, { timeout: '1' }), /timeout must be/],
      [() => model.sample(new Float32Array(100)), /write must be a function/],
      [() => sampler.next({}), /step must be a function/],
    ]) {
      await assert.rejects(async () => call(), { code: 'INVALID_OPTION', message });
    }
    assert.deepEqual(await step(favour(2)), [2, 2]);
  });
});
