// The stage that each sampling method's keys describe, in any dialect.
import { STAGES } from '../core/stages.js';
import { dryBreakers } from './dry-breakers.js';
import { EDITS, isTavern } from './dialects.js';
import { orderFrom } from './order.js';
import { penaltiesFrom, windowFrom } from './penalties.js';

/** @import { StageType } from '../core/types.js' */
/** @import { ChainContext, KeyedStage } from './chain.js' */
/** @import { Dialect } from './dialects.js' */
/** @import { RequestKeys } from './keys.js' */

/** The keys of methods that have no stage, and that a greedy choice or Mirostat makes moot. */
const OTHER_CUTS = ['tfs', 'tfs_z', 'smoothing_factor'];

/**
 * @param {RequestKeys} keys
 * @param {number} value the plain temperature
 */
function dynamicTemperature(keys, value) {
  const [low, high] = [keys.get('min_temp', 0), keys.get('max_temp', 0)];
  const range = keys.get('dynatemp_range', 0);
  const exponent = keys.get('dynatemp_exponent', 1);
  // Tools with no switch for it leave the two ends equal when it is off.
  const hasEnds = keys.get('dynatemp', high > low) && high > 0;
  const span = hasEnds ? { value: (low + high) / 2, range: (high - low) / 2 } : { value, range };
  if (!hasEnds && !range && keys.get('dynatemp', false)) {
    keys.refuse('dynatemp', 'needs min_temp and max_temp');
  }
  return (hasEnds || range) && { type: 'dynamicTemperature', ...span, exponent };
}

/**
 * @param {RequestKeys} keys
 * @param {Dialect} dialect
 * @returns {Record<string, any>} by the key that switches it on, each stage, or false
 */
function stagesByKey(keys, dialect) {
  const { defaults, isLlama, isTransformers } = dialect;
  /** @type {Record<string, any>} */
  const stages = { repeat_penalty: penaltiesFrom(keys, dialect) };
  /** @type {(key: string, type: StageType, parameter: string, rest?: object, off?: number) => void} */
  const add = (key, type, parameter, rest, off = STAGES[type].neutral?.[parameter] ?? 0) => {
    const value = keys.get(key, defaults[key] ?? off);
    // Top-k and top-nσ are also off below 0.
    const isOff = value === off || (value < 0 && /^(top_[kn]|adaptive)/.test(key));
    stages[key] = !isOff && { type, [parameter]: value, ...rest };
  };

  const minKeep = keys.get('min_keep', 0);
  const keep = minKeep > 1 ? { minKeep } : {};
  const base = keys.get('dry_base', 1.75);
  const window = windowFrom(keys, dialect, 'dry_penalty_last_n', -1);
  const threshold = keys.get('xtc_threshold', 0.1);
  add('no_repeat_ngram_size', 'noRepeatNgram', 'n');
  add('dry_multiplier', 'dry', 'multiplier', {
    base: base < 1 ? 1.75 : base,
    allowedLength: keys.get('dry_allowed_length', 2),
    window,
    breakers: keys.list('dry_sequence_breakers', ',', ['\n', ':', '"', '*']).filter(Boolean),
  });
  add('top_n_sigma', 'topNSigma', 'n');
  add('top_h', 'topH', 'alpha', { rule: 'transformers' }, Infinity);
  add('top_k', 'topK', 'k');
  add('top_p', 'topP', 'p', keep);
  add('min_p', 'minP', 'p', keep);
  add('top_a', 'topA', 'a', keep);
  add('typical_p', 'typical', 'p', keep);
  add('epsilon_cutoff', 'epsilon', 'epsilon', keep);
  add('eta_cutoff', 'eta', 'epsilon', keep);
  add('xtc_probability', 'xtc', 'probability', { threshold, ...keep });
  add('adaptive_target', 'adaptiveP', 'target', { decay: keys.get('adaptive_decay', 0.9) }, -1);
  add('mirostat', 'mirostat', 'version', {
    tau: keys.get('mirostat_tau', 5),
    eta: keys.get('mirostat_eta', 0.1),
  });
  if (!window) stages.dry_multiplier = false;
  if (threshold > 0.5) stages.xtc_probability = false;
  // Clients of the tools that lack these two send 0 for off.
  if (!isLlama && stages.adaptive_target.target === 0) stages.adaptive_target = false;
  if (!isTransformers && stages.top_h.alpha === 0) stages.top_h = false;
  if (dialect.scalesCutoffs || keys.hasSpelling('rep_pen')) {
    for (const stage of [stages.epsilon_cutoff, stages.eta_cutoff]) if (stage) stage.epsilon /= 1e4;
  }
  return stages;
}

/**
 * A temperature or a cut of the user's own asks to sample, since a greedy choice would drop it.
 * @param {RequestKeys} keys
 * @param {Record<string, any>} stages
 */
const asksToSample = (keys, stages) =>
  keys.isOwn('temperature') ||
  stages.temperature.type === 'dynamicTemperature' ||
  Object.keys(stages).some((key) => stages[key] && !EDITS.includes(key) && keys.isOwn(key));

/**
 * @param {RequestKeys} keys
 * @param {Dialect} dialect
 * @param {ChainContext & { needsVariety?: boolean }} context
 * @returns {KeyedStage[]} in order
 */
export function methodsFrom(keys, dialect, { tokenizer, needsVariety }) {
  const { defaults, isLlama, isGreedy } = dialect;
  const stages = stagesByKey(keys, dialect);
  const given = keys.get('temperature', defaults.temperature ?? 1);
  const value = isLlama ? Math.max(given, 0) : given;
  const temperature = value !== 1 && { type: 'temperature', value };
  stages.temperature = dynamicTemperature(keys, value) || temperature;

  const isImplied = !keys.isOwn('do_sample') && (needsVariety || asksToSample(keys, stages));
  const samples = isImplied || keys.get('do_sample', !isGreedy);
  const isMirostatAlone = samples && isLlama && stages.mirostat;
  if (isMirostatAlone || (!samples && keys.isOwn('do_sample'))) {
    for (const key of OTHER_CUTS) keys.find(key);
  }

  let order = [...orderFrom(keys, dialect), 'mirostat'];
  if (!samples) {
    stages.temperature = { type: 'temperature', value: 0 };
    order = [...order.filter((key) => EDITS.includes(key)), 'temperature'];
  } else if (isMirostatAlone) {
    stages.temperature = temperature;
    // koboldcpp, which SillyTavern's presets are for, keeps the penalty.
    order = [...(isTavern(keys) ? EDITS : []), 'temperature', 'mirostat'];
  } else if (isLlama && stages.adaptive_target && !keys.find('samplers')) {
    keys.refuse('adaptive_target', 'needs "adaptive_p" in samplers');
  }
  if (tokenizer && stages.dry_multiplier && order.includes('dry_multiplier')) {
    stages.dry_multiplier.breakers = dryBreakers(stages.dry_multiplier.breakers, tokenizer);
  }
  return order.flatMap((key) => [stages[key] || []].flat().map((stage) => ({ key, stage })));
}
