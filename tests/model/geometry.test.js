import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Matrix } from 'ml-matrix';
import { compareGeometry } from '../../tools/geometry/compare.js';
import { bfloat16Values } from '../../tools/geometry/similarity.js';
import { ensureModel, modelEmbeddings } from '../../tools/model/index.js';
import { recordedRows } from '../../recorded/index.js';
import { Reference } from '../reference/index.js';

const embeddings = await modelEmbeddings(await ensureModel({ dtypes: ['fp32'] }));
const table = { dim: embeddings.dim, data: bfloat16Values(embeddings) };
const rows = recordedRows();

test("the recorded dot products are those of the model's whitened embeddings", () => {
  const all = Matrix.from1DArray(table.data.length / table.dim, table.dim, table.data);
  const mean = all.mean('column');
  const variance = all.variance('column', { unbiased: false, mean });
  const deviation = variance.map((value) => Math.sqrt(Math.max(value, 1e-6)));
  for (const { name, geometry } of rows) {
    const white = all.subMatrixRow(geometry.ids).subRowVector(mean).divRowVector(deviation);
    const unit = white.divColumnVector(white.to2DArray().map((row) => Math.hypot(...row)));
    const error = unit.mmul(unit.transpose()).sub(geometry.dots).abs().max();
    assert.ok(error < 1e-7, `${name} is off by ${error}`);
  }
});

test('the measurement reports what the reference keeps, with and without geometry', async () => {
  const stage = { type: 'topWExact', beta: 0, geometry: 2, pool: 8 };
  const keptBy = (last, row) =>
    new Reference({ chain: [{ type: 'temperature', value: 1.5 }, last], embeddings: table }).filter(
      row,
    ).ids;
  const expected = rows.map(({ logits, geometry }) => {
    const [kept, flat] = [keptBy(stage, logits), keptBy({ ...stage, geometry: 0 }, logits)];
    const skips = kept.some((id, rank) => id !== geometry.ids[rank]);
    return { kept, flat, differs: String(kept) !== String(flat), skips };
  });
  for (const flag of ['differs', 'skips']) {
    assert.equal(new Set(expected.map((step) => step[flag])).size, 2, `${flag} goes both ways`);
  }
  const logits = rows.map((row) => row.logits);
  assert.deepEqual(
    await compareGeometry({ stage, temperature: 1.5, embeddings }, logits),
    expected,
  );
});
