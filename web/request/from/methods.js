// The stage that each sampling method's keys describe, in any dialect.
import { dryBreakers } from '../dry-breakers.js';
import { EDITS } from './dialects.js';
import { orderFrom } from './order.js';

/** @import { ChainContext } from '../from.js' */
/** @import { Dialect } from './dialects.js' */
/** @import { Settings } from './settings.js' */

/**
 * @param {Settings} settings
 * @param {Dialect} dialect
 */
function penalties(settings, { reach, isLlama, isTransformers }) {
  const repeat = settings.get(isLlama ? 'repeat_penalty' : 'repetition_penalty', 1);
  const frequency = settings.get('frequency_penalty', 0);
  const presence = settings.get('presence_penalty', 0);
  // Only llama.cpp takes a window of 0 for off. Elsewhere it is no limit.
  const window = settings.get('repeat_last_n', reach.window) || (isLlama ? 0 : -1);
  const counts = frequency || presence || !isTransformers ? { frequency, presence } : {};
  const isOn = window && (repeat !== 1 || frequency || presence);
  return isOn && { type: 'penalties', repeat, ...counts, ...reach, window };
}

/**
 * @param {Settings} settings
 * @param {number} value the plain temperature
 */
function dynamicTemperature(settings, value) {
  const [low, high] = [settings.get('min_temp', 0), settings.get('max_temp', 0)];
  const range = settings.get('dynatemp_range', 0);
  const exponent = settings.get('dynatemp_exponent', 1);
  // Tools with no switch for it leave the two ends equal when it is off.
  const hasEnds = settings.get('dynatemp', high > low) && high > 0;
  const span = hasEnds ? { value: (low + high) / 2, range: (high - low) / 2 } : { value, range };
  if (!hasEnds && !range && settings.get('dynatemp', false)) {
    settings.refuse('dynatemp', 'needs min_temp and max_temp');
  }
  return (hasEnds || range) && { type: 'dynamicTemperature', ...span, exponent };
}

/**
 * TGI samples whenever its `parameters` shape the distribution, with no `do_sample`.
 * @param {Settings} settings
 */
const tgiSamples = (settings) =>
  settings.all.some(({ path }) => /^parameters\.(temperature|top_[kp]|typical_p)$/.test(path));

/**
 * @param {Settings} settings
 * @param {Dialect} dialect
 * @param {ChainContext} context
 * @returns {[key: string, stage: any][]} in order, with a falsy stage where it is off
 */
export function methodsFrom(settings, dialect, { tokenizer }) {
  const { defaults, isLlama, isTransformers } = dialect;

  /** @type {Record<string, any>} */
  const stages = { repeat_penalty: penalties(settings, dialect) };
  /** @type {(key: string, type: string, parameter: string, off: number, rest?: object) => void} */
  const add = (key, type, parameter, off, rest) => {
    const value = settings.get(key, defaults[key] ?? off);
    // Top-k and top-nσ are also off below 0.
    const isOff = value === off || (value < 0 && /^(top_[kn]|adaptive)/.test(key));
    stages[key] = !isOff && { type, [parameter]: value, ...rest };
  };

  const minKeep = settings.get('min_keep', 0);
  const keep = minKeep > 1 ? { minKeep } : {};
  const base = settings.get('dry_base', 1.75);
  const strings = settings.list('dry_sequence_breakers', ',', ['\n', ':', '"', '*']);
  const window = settings.get('dry_penalty_last_n', -1) || (isLlama ? 0 : -1);
  const threshold = settings.get('xtc_threshold', 0.1);
  add('no_repeat_ngram_size', 'noRepeatNgram', 'n', 0);
  add('dry_multiplier', 'dry', 'multiplier', 0, {
    base: base < 1 ? 1.75 : base,
    allowedLength: settings.get('dry_allowed_length', 2),
    window,
  });
  add('top_n_sigma', 'topNSigma', 'n', 0);
  add('top_h', 'topH', 'alpha', Infinity, { rule: 'transformers' });
  add('top_k', 'topK', 'k', 0);
  add('top_p', 'topP', 'p', 1, keep);
  add('min_p', 'minP', 'p', 0, keep);
  add('top_a', 'topA', 'a', 0, keep);
  add('typical_p', 'typical', 'p', 1, keep);
  add('epsilon_cutoff', 'epsilon', 'epsilon', 0, keep);
  add('eta_cutoff', 'eta', 'epsilon', 0, keep);
  add('xtc_probability', 'xtc', 'probability', 0, { threshold, ...keep });
  add('adaptive_target', 'adaptiveP', 'target', -1, { decay: settings.get('adaptive_decay', 0.9) });
  add('mirostat', 'mirostat', 'version', 0, {
    tau: settings.get('mirostat_tau', 5),
    eta: settings.get('mirostat_eta', 0.1),
  });
  if (!window) stages.dry_multiplier = false;
  if (threshold > 0.5) stages.xtc_probability = false;
  // Clients of the tools that lack these two send 0 for off.
  if (!isLlama && stages.adaptive_target.target === 0) stages.adaptive_target = false;
  if (!isTransformers && stages.top_h.alpha === 0) stages.top_h = false;
  // SillyTavern, known by its rep_pen, counts these two in units of 1e-4.
  if (settings.all.some(({ key }) => key === 'rep_pen')) {
    for (const stage of [stages.epsilon_cutoff, stages.eta_cutoff]) if (stage) stage.epsilon /= 1e4;
  }

  const given = settings.get('temperature', defaults.temperature ?? 1);
  const value = isLlama ? Math.max(given, 0) : given;
  const temperature = value !== 1 && { type: 'temperature', value };
  stages.temperature = dynamicTemperature(settings, value) || temperature;

  let order = [...orderFrom(settings, dialect), 'mirostat'];
  if (!settings.get('do_sample', !isTransformers || tgiSamples(settings))) {
    stages.temperature = { type: 'temperature', value: 0 };
    order = [...order.filter((key) => EDITS.includes(key)), 'temperature'];
  } else if (isLlama && stages.mirostat) {
    stages.temperature = temperature;
    order = ['temperature', 'mirostat'];
  } else if (isLlama && stages.adaptive_target && !settings.find('samplers')) {
    settings.refuse('adaptive_target', 'needs "adaptive_p" in samplers');
  }
  if (stages.dry_multiplier && order.includes('dry_multiplier')) {
    stages.dry_multiplier.breakers = tokenizer
      ? dryBreakers(strings, tokenizer)
      : strings.filter(Boolean);
  }
  return order.map((key) => [key, stages[key]]);
}
