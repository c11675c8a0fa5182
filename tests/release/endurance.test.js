import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { ROOT } from '../support/native.js';

/** Runs a program in a Node of its own, and returns the JSON that it prints. */
function runAlone(program, flags, timeout) {
  const source = `import { createSampler, passAtK } from 'logit-sieve';\n${program}`;
  const args = [...flags, '--input-type=module', '-e', source];
  return JSON.parse(execFileSync(process.execPath, args, { cwd: ROOT, timeout }));
}

test('memory stays flat over ten million steps', (t) => {
  const readings = runAlone(
    `const chain = [
       { type: 'penalties', repeat: 1.1, window: 16 },
       { type: 'dry', multiplier: 0.8, window: 32 },
       { type: 'topP', p: 0.95 },
       { type: 'mirostat' },
     ];
     const parent = await createSampler({ chain, seed: 1, maxHistory: 1000 });
     const samplers = [parent, parent.fork()];
     const row = Float32Array.from({ length: 70 }, (_, i) => 6 * Math.sin(i * i));
     const readings = [];
     for (let step = 1; step <= 1e7; step++) {
       samplers[(step >> 6) & 1].sample(row);
       if (step % 1e6) continue;
       gc();
       const { heapUsed, external, rss } = process.memoryUsage();
       readings.push({ js: heapUsed + external, rss, wasm: parent.logits.buffer.byteLength });
     }
     console.log(JSON.stringify(readings));`,
    ['--expose-gc'],
  );
  const [first, last] = [readings[0], readings.at(-1)];
  t.diagnostic(JSON.stringify({ first, last }));
  assert.equal(readings.length, 10);
  assert.equal(last.wasm, first.wasm);
  assert.ok(last.js - first.js < 2e5 && last.rss - first.rss < 5e6);
});

test('input past each limit is refused under a 64 MB heap, before a watchdog ends it', () => {
  const codes = runAlone(
    `const sampler = await createSampler();
     const vast = new Array(2 ** 32 - 1);
     const attempts = [
       () => createSampler({ vocabSize: 2 ** 40 }),
       () => createSampler({ maxHistory: 2 ** 40 }),
       () => createSampler({ chain: vast }),
       () => createSampler({ embeddings: { dim: 2 ** 20, data: vast } }),
       () => createSampler({ embeddings: { dim: 3, data: vast } }),
       () => sampler.setChain([{ type: 'topWExact', geometry: 0, pool: 17 }]),
       () => sampler.setChain([{ type: 'topW', geometry: 0, rounds: 1e15 }]),
       () => sampler.setChain([{ type: 'logitBias', ban: new Int32Array(2 ** 28) }]),
       () => sampler.setChain([{ type: 'dry', multiplier: 1, breakers: vast }]),
       () => sampler.sample([1, 2], { logprobs: 2 ** 40 }),
       () => passAtK(2 ** 50, 1, 1),
       () => sampler.sample(vast),
       () => sampler.sample(new Float32Array(2 ** 21 + 1)),
       () => sampler.accept(vast),
       () => sampler.accept(new Int32Array(2 ** 28)),
     ];
     const codes = [];
     for (const attempt of attempts) codes.push(await (async () => attempt())().catch((e) => e.code));
     console.log(JSON.stringify(codes));`,
    ['--max-old-space-size=64'],
    20_000,
  );
  const expected = { INVALID_OPTION: 11, BAD_LOGITS: 2, BAD_TOKEN: 2 };
  assert.deepEqual(
    codes,
    Object.entries(expected).flatMap(([code, times]) => new Array(times).fill(code)),
  );
});

test('at the 1 GiB limit a chain gets OUT_OF_MEMORY, and its sampler and others go on', () => {
  const outcome = runAlone(
    `const row = Float32Array.from({ length: 4096 }, (_, i) => Math.sin(i));
     const embeddings = { dim: 2 ** 16, data: new Uint16Array(2 ** 16 * row.length), dtype: 'bf16' };
     const sampler = await createSampler({ vocabSize: row.length, embeddings, seed: 1 });
     const other = await createSampler({ seed: 1 });
     let code;
     try {
       sampler.setChain([{ type: 'topW', pool: row.length }]);
     } catch (error) {
       code = error.code;
     }
     console.log(JSON.stringify({ code, same: sampler.sample(row) === other.sample(row) }));`,
    [],
  );
  assert.deepEqual(outcome, { code: 'OUT_OF_MEMORY', same: true });
});
