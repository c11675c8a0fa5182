// The slowest steps: those that are known, and a search for more.
import * as library from 'logit-sieve';
import { createVocabulary } from 'logit-sieve/text';
import { recordedRows, recordedVocabulary } from '../../recorded/index.js';
import { formatTable } from '../../tools/eval/table.js';
import { temperature } from '../cases.js';
import { loadCliffs, realEmbeddings } from '../cliffs.js';
import { figure } from '../figures.js';
import { floorOf } from '../floor.js';
import { race, timeSteps } from '../measure.js';
import { HARD_ROWS, hardRow, loop, nearMisses, uniforms, zipfHistory } from '../rows.js';

/** An input whose slowest step takes fewer floors than this is left off the page. */
const SLOW = 20;

export async function cliffs() {
  /** @type {{ name: string, worst: number, floors: number }[]} */
  const all = [];
  for (const { name, steps, start } of await loadCliffs()) {
    const { floor, ours } = await race(
      { floor: await floorOf(steps), ours: await start(library) },
      9,
    );
    all.push({ name, worst: ours.worst, floors: ours.worst / floor.mean });
  }
  /** @param {typeof all} inputs */
  const table = (inputs) =>
    formatTable([
      ['input', 'µs', 'floors'],
      ...inputs.map(({ name, worst, floors }) => [name, figure(worst), figure(floors)]),
    ]);
  return {
    cliffs: table(all.filter(({ floors }) => floors >= SLOW)),
    'inputs that could have been slow': table(all.filter(({ floors }) => floors < SLOW)),
  };
}

/** @typedef {Record<string, unknown>} Choices one knob's values, by the names that are printed */

const MILLISECONDS_A_STAGE = 3000;
const LENGTH = 49_152;

/** @type {(values: unknown[]) => Choices} */
const named = (values) => Object.fromEntries(values.map((value) => [`${value}`, value]));

/** @type {Record<string, Choices>} for the parameters that are not numbers, by their type */
const LISTS = {
  boolean: named([false, true]),
  tokens: { one: [0], '10,000': loop(10_000, LENGTH) },
  biases: { none: {}, '10,000': { ...loop(10_000, 7) } },
  sequences: { '4,000 of 2': nearMisses(4000, 2, 4), '100 of 1,000': nearMisses(100, 1000, 4) },
  text: { short: '<think>', long: 'ab'.repeat(500) },
  texts: { one: ['e'], '10,000': loop(10_000, 10_000).map((n) => ` ${n.toString(36)}e`) },
};

/**
 * A number takes its default, its limits, and points across its usual range.
 * @param {import('logit-sieve').ParamInfo} info
 * @returns {Choices}
 */
function choicesFor({ type, choices, min = 0, max = 1, usual = [min, max], above, ...info }) {
  if (type in LISTS) return LISTS[type];
  if (choices) return named([...choices]);
  const [low, high] = usual;
  const values = [0, 0.01, 0.1, 0.3, 0.5, 0.7, 0.9, 0.999, 1]
    .map((share) => low + share * (high - low))
    .map((value) => (type === 'integer' ? Math.round(value) : Number(value.toPrecision(3))));
  return named([info.default ?? info.example, ...values.filter((value) => value !== above)]);
}

/**
 * Climbs towards the slowest step, turning one or two knobs at a time.
 * @param {Record<string, Choices>} knobs
 * @param {(values: Record<string, any>) => number} timeOf
 */
function climb(knobs, timeOf) {
  const next = uniforms(4);
  /** @type {(choices: object) => string} */
  const anyKey = (choices) =>
    Object.keys(choices)[Math.floor(next() * Object.keys(choices).length)];
  let slowest = {
    time: 0,
    names: Object.fromEntries(Object.keys(knobs).map((knob) => [knob, anyKey(knobs[knob])])),
  };
  for (const end = performance.now() + MILLISECONDS_A_STAGE; performance.now() < end;) {
    const names = { ...slowest.names };
    for (const knob of [anyKey(knobs), anyKey(knobs)]) names[knob] = anyKey(knobs[knob]);
    const values = Object.entries(names).map(([knob, name]) => [knob, knobs[knob][name]]);
    const time = timeOf(Object.fromEntries(values));
    if (time > slowest.time) slowest = { time, names };
  }
  return slowest;
}

export async function search() {
  const sampler = await library.createSampler({
    vocabSize: LENGTH,
    vocabulary: createVocabulary(recordedVocabulary()),
    embeddings: await realEmbeddings(),
  });
  const inputs = {
    row: Object.fromEntries([
      ...recordedRows().map(({ name, logits }) => [name, logits]),
      ...Object.keys(HARD_ROWS).map((kind) => [kind, hardRow(kind, LENGTH, 1)]),
    ]),
    history: {
      text: zipfHistory(LENGTH),
      ...Object.fromEntries([1, 4, 4096, 8192].map((n) => [`a loop of ${n}`, loop(8192, n)])),
    },
    temperature: named([0.1, 0.3, 1, 1.5, 3, 100]),
  };

  const found = Object.entries(library.STAGES)
    .filter(([type]) => type !== 'custom')
    .map(([type, { params }]) => {
      const knobs = Object.entries(params).map(([name, info]) => [name, choicesFor(info)]);
      /** @param {Record<string, any>} values */
      const timeOf = ({ row, history, temperature: before, ...values }) => {
        const prepare = () => {
          sampler.reset({ seed: 1 });
          sampler.accept(history);
          sampler.logits.set(row);
        };
        try {
          sampler.setChain([temperature(before), /** @type {any} */ ({ type, ...values })]);
          return Math.min(...timeSteps([1, 2], prepare, () => sampler.sample()));
        } catch (error) {
          if (error instanceof library.SieveError) return 0; // refused, or nothing survived
          throw error;
        }
      };
      return { type, ...climb({ ...inputs, ...Object.fromEntries(knobs) }, timeOf) };
    })
    .sort((a, b) => b.time - a.time);

  const lines = found.map(({ type, time, names }) => [
    type,
    figure(time),
    Object.entries(names)
      .map((pair) => pair.join(': '))
      .join('; '),
  ]);
  return { 'the slowest steps found': formatTable([['stage', 'µs', 'input'], ...lines]) };
}
