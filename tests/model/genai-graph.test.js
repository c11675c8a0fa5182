// onnxModel on ONNX Runtime's own attention kernel, which is strict about shapes and padding.
// From Node 24 on, the float16 case also meets Float16Array.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { onnxModel } from 'logit-sieve/generate';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import { ensurePython } from '../../tools/python.js';
import { halfValue } from '../embeddings/support.js';

const script = fileURLToPath(new URL('genai_graph.py', import.meta.url));
const folder = mkdtempSync(join(tmpdir(), 'genai-graph-'));
after(() => rmSync(folder, { recursive: true }));

for (const [dtype, tolerance] of [
  ['float32', 1e-4],
  ['float16', 0.1],
]) {
  test(`a ${dtype} cache with kv_cache_dim is read, cut and batched`, async () => {
    const file = join(folder, `${dtype}.onnx`);
    execFileSync(await ensurePython(), [script, file, dtype]);
    const session = await InferenceSession.create(file, { logSeverityLevel: 4 });
    const [model, fresh] = [0, 1].map(() => onnxModel(session, { Tensor, endTokens: [0] }));
    const numbers = (row) => Array.from(row, (x) => (model.dtype === 'f16' ? halfValue(x) : x));

    await model.read([1, 2, 3, 4, 5], 1);
    const sequences = [model, model.fork(), model.fork(), model.fork()];
    await sequences[3].rewind(2);
    for (const added of [
      [[6], [7], [8], [9]],
      [[1, 2], [3, 4], [5], [6]],
      [[7], [7], [7], [7]],
    ]) {
      const reads = sequences.map((sequence, i) => ({ sequence, tokens: added[i], count: 1 }));
      for (const [i, [row]] of (await model.readBatch(reads)).entries()) {
        await fresh.rewind(0);
        const expected = numbers((await fresh.read([...sequences[i].tokens], 1))[0]);
        assert.ok(Math.max(...expected) - Math.min(...expected) > 1);
        numbers(row).forEach((x, id) => assert.ok(Math.abs(x - expected[id]) < tolerance));
      }
      await model.rewind(model.tokens.length - 1);
    }
  });
}
