// Writes scripts for replay.js and replay.c.
import { STAGES } from 'logit-sieve';
import { encodeStage, normalizeChain } from '../../web/chain/validate.js';
import { recordedRows } from '../../recorded/index.js';
import { ROW_RULES, rowByRule } from './replay.js';

const recorded = recordedRows();
export const recordedRow = (name) => recorded.find((row) => row.name === name).logits;

export const stageLines = (chain) =>
  normalizeChain(chain)
    .map(encodeStage)
    .map(({ code, numbers }) => ['stage', code, numbers.length, ...numbers].join(' '));

class Dice {
  constructor(seed) {
    this.state = seed;
  }
  below(n) {
    this.state = (Math.imul(this.state, 747796405) + 2891336453) >>> 0;
    const mixed = Math.imul((this.state >>> ((this.state >>> 28) + 4)) ^ this.state, 277803737);
    return (((mixed >>> 22) ^ mixed) >>> 0) % n;
  }
  pick(choices) {
    return choices[this.below(choices.length)];
  }
  list(most, make) {
    return Array.from({ length: this.below(most + 1) }, make);
  }
}

function randomParam(dice, info, token) {
  if (info.choices) return dice.pick(info.choices);
  if (info.type === 'tokens') return dice.list(3, token);
  if (info.type === 'biases')
    return Object.fromEntries(dice.list(4, () => [token(), dice.below(161) / 10 - 6]));
  if (info.type === 'sequences') return dice.list(2, () => [token(), ...dice.list(1, token)]);
  if (dice.below(2)) return info.default ?? info.example;
  const [low, high] = info.usual ?? [info.min, info.max];
  const value = low + ((high - low) * dice.below(101)) / 100;
  return info.type === 'integer' ? Math.round(value) : Number(value.toFixed(5));
}

function randomStage(dice, type, token) {
  const stage = { type };
  for (const [key, info] of Object.entries(STAGES[type].params)) {
    stage[key] = randomParam(dice, info, token);
  }
  if (type === 'entroP') stage.upper = Math.max(stage.lower, stage.upper);
  if (type === 'topW') stage.pool = Math.min(stage.pool, 200);
  if (type === 'topWExact') stage.pool = Math.min(stage.pool, 9);
  return stage;
}

const TYPES = Object.keys(STAGES);
const INNER_TYPES = TYPES.filter((type) => !STAGES[type].last);

/** A run of `steps` steps. Its chain holds `type`; its rows are recorded if there is no `length`. */
function randomCase(dice, { type, length, steps }) {
  const real = length === undefined ? dice.pick(recorded) : undefined;
  const vocabSize = length ?? real.logits.length;
  const tokenCount = dice.below(5) ? vocabSize : Math.max(1, vocabSize - dice.below(70));
  const few = Array.from({ length: 4 }, () => dice.below(vocabSize));
  if (real) few[0] = real.logits.indexOf(real.logits.reduce((a, b) => Math.max(a, b)));
  const token = () => dice.pick(few);

  const before = dice.list(dice.below(3), () => dice.pick(INNER_TYPES));
  const after = STAGES[type].last ? [] : dice.list(1, () => dice.pick(TYPES));
  const types = [...before, type, ...after];
  const rule = dice.below(2) ? dice.pick(['peaked', 'broad']) : dice.pick(ROW_RULES);
  const lines = [`case ${types.join('+')} on ${real ? 'recorded' : rule} rows of ${vocabSize}`];
  lines.push(...stageLines(types.map((name) => randomStage(dice, name, token))));
  if (types.some((name) => name.startsWith('topW'))) {
    lines.push(`table ${vocabSize} ${dice.pick([2, 5, 17])} broad ${dice.below(1000)}`);
  }
  const seed = BigInt(dice.below(2 ** 32)) * BigInt(dice.below(2 ** 32));
  const maxHistory = dice.pick([6, 8192]);
  lines.push(`sampler ${vocabSize} ${tokenCount} ${seed} ${dice.below(8) ? 1 : 0} ${maxHistory}`);
  const history = dice.list(20, token);
  lines.push(['accept', dice.below(2), history.length, ...history].join(' '));
  for (let i = 0; i < steps; i++) {
    if (i === 0 || dice.below(2)) {
      const name = real && (i === 0 ? real : dice.pick(recorded)).name;
      lines.push(real ? `row file ${name}` : `row ${rule} ${dice.below(10000)}`);
    }
    if (dice.below(12) === 0) lines.push(`allow ${dice.below(1000)} ${dice.pick([2, 50, 98])}`);
    if (dice.below(20) === 0) lines.push('fork');
    lines.push('step');
  }
  return lines.join('\n') + '\n\n';
}

/** Lengths around a vector, a mask word, a block and a group of blocks. */
export const BOUNDARY_LENGTHS = [1, 4, 16, 32, 64, 128, 192, 4096, 8192]
  .flatMap((n) => [n - 1, n, n + 1])
  .filter((n) => n > 0);

/** One case for each entry of `lengths`, taking the stages in turn. */
export function randomScript(seed, lengths, steps) {
  const dice = new Dice(seed);
  return lengths
    .map((length, i) => randomCase(dice, { type: TYPES[i % TYPES.length], length, steps }))
    .join('');
}

/** Long rows, and a history that holds many of their best tokens, before each kind of cut. */
export function penaltyScript(seed, cases) {
  const dice = new Dice(seed);
  return Array.from({ length: cases }, () => {
    const [rule, rowSeed, length] = [
      dice.pick(['peaked', 'broad', 'masked']),
      dice.below(10000),
      12000,
    ];
    const row = rowByRule(rule, rowSeed, length);
    const best = [...row.keys()]
      .sort((a, b) => row[b] - row[a])
      .slice(0, dice.pick([5, 200, 3000]));
    const history = dice.list(600, () => dice.pick(best));
    const stage = (types) => randomStage(dice, dice.pick(types), () => dice.pick(best));
    const chain = [
      { type: 'temperature', value: dice.pick([0.1, 0.4, 1]) },
      {
        type: 'penalties',
        repeat: dice.pick([1, 1.1, 3]),
        frequency: dice.pick([0, 0.3]),
        presence: 0.2,
        window: -1,
      },
      ...dice.list(2, () =>
        stage(['temperature', 'penalties', 'dry', 'noRepeatNgram', 'logitBias']),
      ),
      dice.below(8)
        ? stage(['topK', 'minP', 'entroP', 'topP'])
        : { type: 'topK', k: dice.pick([0, 900, length]) },
      ...dice.list(1, () => stage(['topP', 'minP'])),
    ];
    const setUp = [
      `sampler ${length} ${length} 1 0 8192`,
      ['accept 0', history.length, ...history].join(' '),
    ];
    return [
      'case',
      ...stageLines(chain),
      ...setUp,
      `row ${rule} ${rowSeed}`,
      'step',
      'step',
      '',
    ].join('\n');
  }).join('');
}

export const repeat = (items, times) => Array.from({ length: times }, () => items).flat();
