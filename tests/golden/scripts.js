// Writes scripts for replay.js and replay.c.
import { STAGES } from 'logit-sieve';
import { normalizeChain } from '../../web/core/validate.js';
import { settingsOf } from '../../web/core/build-chain.js';
import { recordedRows } from '../../recorded/index.js';
import { CORPUS, ROW_RULES, customRule, rowByRule } from './replay.js';

const recorded = recordedRows();
export const recordedRow = (name) => recorded.find((row) => row.name === name).logits;

const hex = (text) => `x${Buffer.from(text).toString('hex')}`;

function settingWords({ name, number, numbers, text, texts }) {
  if (numbers) return [name, 'numbers', numbers.length, ...numbers];
  if (texts) return [name, 'texts', texts.length, ...texts.map(hex)];
  if (text !== undefined) return [name, 'text', 1, hex(text)];
  return number === undefined ? [name, 'callback', 0] : [name, 'number', 1, number];
}

export const stageLines = (chain) =>
  normalizeChain(chain).map((stage) => {
    const settings = settingsOf(stage).map(settingWords);
    return ['named', STAGES[stage.type].code, settings.length, ...settings.flat()].join(' ');
  });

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

const CHARACTERS = [...CORPUS];

/** Short enough that replies often hold it. */
function randomText(dice) {
  const start = dice.below(CHARACTERS.length);
  return CHARACTERS.slice(start, start + 1 + dice.below(3)).join('');
}

function randomParam(dice, info, token) {
  if (info.type === 'function') return customRule;
  if (info.type === 'boolean') return dice.below(2) === 1;
  if (info.type === 'text') return randomText(dice);
  if (info.type === 'texts') return [randomText(dice), ...dice.list(6, () => randomText(dice))];
  if (info.choices) return dice.pick(info.choices);
  if (info.type === 'tokens') return dice.list(3, token);
  if (info.type === 'biases')
    return Object.fromEntries(dice.list(4, () => [token(), dice.below(161) / 10 - 6]));
  if (info.type === 'sequences')
    return dice.list(2, () =>
      dice.below(3) ? [token(), ...dice.list(1, token)] : randomText(dice),
    );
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
  if (type === 'thinkingBudget') stage.tokens = dice.below(4);
  if (type === 'topW') stage.pool = Math.min(stage.pool, 200);
  if (type === 'topWExact') stage.pool = Math.min(stage.pool, 9);
  return stage;
}

const TYPES = Object.keys(STAGES);
const INNER_TYPES = TYPES.filter((type) => !STAGES[type].last);

/** Now and then it ends before the row does. */
const vocabularyLine = (dice, length) =>
  `vocabulary ${Math.max(length - (dice.below(4) ? 0 : 40), 64)} ${dice.below(1000)}`;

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
  lines.push(vocabularyLine(dice, vocabSize));
  lines.push(...stageLines(types.map((name) => randomStage(dice, name, token))));
  if (types.some((name) => name.startsWith('topW'))) {
    lines.push(`table ${vocabSize} ${dice.pick([2, 5, 17])} broad ${dice.below(1000)}`);
  }
  const seed = BigInt(dice.below(2 ** 32)) * BigInt(dice.below(2 ** 32));
  const maxHistory = dice.pick([6, 8192]);
  lines.push(`sampler ${vocabSize} ${tokenCount} ${seed} ${dice.below(8) ? 1 : 0} ${maxHistory}`);
  const history = dice.list(20, token);
  lines.push(['accept', dice.below(2), history.length, ...history].join(' '));
  if (dice.below(3) === 0) {
    const count = dice.pick([2, 7, 65536]);
    lines.push(`try ${dice.below(count)} ${count} ${dice.below(2)}`);
  }
  for (let i = 0; i < steps; i++) {
    if (i === 0 || dice.below(2)) {
      const name = real && (i === 0 ? real : dice.pick(recorded)).name;
      lines.push(real ? `row file ${name}` : `row ${rule} ${dice.below(10000)}`);
    }
    if (dice.below(12) === 0) lines.push(`allow ${dice.below(1000)} ${dice.pick([2, 50, 98])}`);
    if (dice.below(20) === 0) lines.push('fork');
    lines.push('step');
    if (dice.below(6) === 0) lines.push('save');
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
      vocabularyLine(dice, length),
      ...stageLines(chain),
      ...setUp,
      `row ${rule} ${rowSeed}`,
      'step',
      'step',
      '',
    ].join('\n');
  }).join('');
}

/** Banned phrases before each kind of cut, among the stages that may share their horizon. */
export function banScript(seed, cases) {
  const dice = new Dice(seed);
  return Array.from({ length: cases }, () => {
    const length = dice.pick([300, 12000]);
    const stage = (types) => randomStage(dice, dice.pick(types), () => dice.below(length));
    const lowering = [
      'temperature',
      'penalties',
      'banPhrases',
      'thinkingBudget',
      'minTokens',
      'dry',
    ];
    const chain = [
      ...dice.list(1, () => stage(lowering)),
      stage(['banPhrases']),
      ...dice.list(2, () => stage(lowering)),
      ...dice.list(2, () => stage(['topK', 'minP', 'minP', 'entroP', 'topP', 'custom'])),
    ];
    const row = () =>
      `row ${dice.pick(['peaked', 'broad', 'masked', 'ties'])} ${dice.below(10000)}`;
    return [
      'case',
      vocabularyLine(dice, length),
      ...stageLines(chain),
      `sampler ${length} ${length} 1 0 8192`,
      ...repeat([row(), 'step', 'step', row(), 'step'], 2),
      '',
    ].join('\n');
  }).join('');
}

/** Cuts that keep much of a long row, which is then left open, and draws from a pending top-p. */
export function wideScript(seed, cases) {
  const dice = new Dice(seed);
  return Array.from({ length: cases }, () => {
    const length = dice.pick([700, 6000]);
    const stage = (types) => randomStage(dice, dice.pick(types), () => dice.below(length));
    const tiny = () => 10 ** -dice.pick([5, 7, 9, 14]);
    const wide = () =>
      dice.pick([
        { type: 'minP', p: tiny(), minKeep: dice.pick([1, 5, 500]) },
        { type: 'epsilon', epsilon: tiny() },
        { type: 'eta', epsilon: tiny() },
        { type: 'topK', k: dice.pick([60, 400, 2000]) },
      ]);
    const chain = [
      { type: 'temperature', value: dice.pick([0.2, 0.5, 1, 2]) },
      ...dice.list(1, () => stage(['penalties', 'logitBias'])),
      ...dice.list(1, wide),
      ...dice.list(1, () => stage(['temperature', 'logitBias', 'pLess', 'topNSigma', 'topH'])),
      dice.pick([
        wide(),
        { type: 'topP', p: dice.pick([0.5, 0.9, 0.99]) },
        { type: 'mirostat', tau: dice.pick([8, 12, 25]) },
      ]),
    ];
    const row = () =>
      `row ${dice.pick(['peaked', 'broad', 'masked', 'ascending'])} ${dice.below(10000)}`;
    return [
      'case',
      vocabularyLine(dice, length),
      ...stageLines(chain),
      `sampler ${length} ${length} ${dice.below(1000)} 0 8192`,
      ...repeat([row(), 'step', row(), 'step'], 2),
      '',
    ].join('\n');
  }).join('');
}

export const repeat = (items, times) => Array.from({ length: times }, () => items).flat();
