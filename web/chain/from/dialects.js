// How other tools name, default and order their settings.
import { checkTokenizer, dryBreakers } from '../dry-breakers.js';
import { refuse } from './settings.js';

/** @typedef {import('./settings.js').Settings} Settings */

/**
 * One logitBias stage, or none.
 * @param {any[][]} pairs of a token id and its bias, which is `false` for a ban
 */
function logitBias(pairs) {
  /** @type {Record<number, number>} */
  const bias = {};
  const ban = [];
  for (const [id, value] of pairs) {
    if (!/^\d+$/.test(id)) refuse(`a bias or ban needs one token id, not "${id}"`);
    if (value === false || value === -Infinity) ban.push(Number(id));
    else if (typeof value === 'number') bias[+id] = (bias[+id] ?? 0) + value;
    else refuse(`the bias of token ${id} must be a number or false, not ${value}`);
  }
  return pairs.length > 0 && { type: 'logitBias', bias, ban };
}

/**
 * @param {Settings} settings
 * @param {string} repeatKey
 * @param {{ window: number, scope?: string }} reach
 */
function penalties(settings, repeatKey, reach) {
  const repeat = settings.get(repeatKey, 1);
  const frequency = settings.get('frequency_penalty', 0);
  const presence = settings.get('presence_penalty', 0);
  const on = reach.window && (repeat !== 1 || frequency !== 0 || presence !== 0);
  return on && { type: 'penalties', repeat, frequency, presence, ...reach };
}

/** @param {Settings} settings */
function openai(settings) {
  settings.get('ignore_eos', false); // Here it only keeps the loop going.
  return [
    logitBias(settings.pairs('logit_bias')),
    penalties(settings, 'repetition_penalty', { window: -1, scope: 'reply' }),
    settings.stage('temperature', 'temperature', 'value', 1),
    settings.stage('min_p', 'minP', 'p', 0),
    settings.stage('top_k', 'topK', 'k', 0),
    settings.stage('top_p', 'topP', 'p', 1),
  ];
}

/** @param {Settings} settings */
function transformers(settings) {
  const ends = [settings.options.eos_token_id].flat().map(String);
  const banned = [
    ...settings.list('bad_words_ids').filter((ids) => !ends.includes(String(ids))),
    ...settings.list('suppress_tokens'),
  ];
  const warpers = [
    settings.stage('temperature', 'temperature', 'value', 1),
    settings.stage('top_h', 'topH', 'alpha', NaN, { rule: 'transformers' }),
    settings.stage('top_k', 'topK', 'k', 0, {}, 50),
    settings.stage('top_p', 'topP', 'p', 1),
    settings.stage('min_p', 'minP', 'p', 0),
    settings.stage('typical_p', 'typical', 'p', 1),
    settings.stage('epsilon_cutoff', 'epsilon', 'epsilon', 0),
    settings.stage('eta_cutoff', 'eta', 'epsilon', 0),
  ];
  return [
    logitBias([...settings.pairs('sequence_bias'), ...banned.map((id) => [id, false])]),
    settings.stage('repetition_penalty', 'penalties', 'repeat', 1, { window: -1 }),
    settings.stage('no_repeat_ngram_size', 'noRepeatNgram', 'n', 0),
    ...(settings.get('do_sample', false) ? warpers : [{ type: 'temperature', value: 0 }]),
  ];
}

const LLAMA_SAMPLERS = {
  e: /^penalties$/,
  d: /^dry$/,
  s: /^top.n.sigma$/,
  k: /^top.k$/,
  y: /^typ(ical)?(.p)?$/,
  p: /^(top.p|nucleus)$/,
  m: /^min.p$/,
  x: /^xtc$/,
  t: /^temp(erature)?$/,
  a: /^adaptive.p$/,
};

/**
 * The letters of llama.cpp's `samplers`, which is a list of names or a string of letters.
 * @param {Settings} settings
 */
function llamaOrder(settings) {
  const { samplers } = settings.options;
  const text = typeof samplers === 'string' ? settings.get('samplers', '') : null;
  const names =
    text?.split(/^[edskypmxtai]*$/.test(text) ? '' : ';') ??
    settings.list('samplers', [...'edskypmxt']);
  const known = Object.entries(LLAMA_SAMPLERS);
  return names.map(
    (name) =>
      known.find(([letter, pattern]) => name === letter || pattern.test(name))?.[0] ??
      refuse(`samplers has "${name}", which no stage matches`),
  );
}

/**
 * @param {Settings} settings
 * @param {import('../dry-breakers.js').Tokenizer} [tokenizer]
 */
function llama(settings, tokenizer) {
  const order = llamaOrder(settings);
  const isList = Array.isArray(settings.options.logit_bias);
  const bias = logitBias(
    settings.pairs('logit_bias').flatMap(([token, value]) => {
      if (typeof token !== 'string' || (!isList && /^-?\d+$/.test(token))) return [[token, value]];
      const ids = checkTokenizer(tokenizer, 'strings in logit_bias').encode(token);
      return Array.from(ids, (id) => [id, value]);
    }),
  );
  const minKeep = settings.get('min_keep', 0);
  const keep = minKeep > 1 ? { minKeep } : {};
  const value = Math.max(settings.get('temperature', 0.8), 0);
  const temperature = value !== 1 && { type: 'temperature', value };
  const exponent = settings.get('dynatemp_exponent', 1);
  const threshold = settings.get('xtc_threshold', 0.1);
  const base = settings.get('dry_base', 1.75);
  const strings = settings.list('dry_sequence_breakers', ['\n', ':', '"', '*']);
  const dry = settings.stage('dry_multiplier', 'dry', 'multiplier', 0, {
    base: base < 1 ? 1.75 : base,
    allowedLength: settings.get('dry_allowed_length', 2),
    window: settings.get('dry_penalty_last_n', -1),
  });
  const xtc = settings.stage('xtc_probability', 'xtc', 'probability', 0, { threshold, ...keep });
  /** @type {Record<string, any>} */
  const stages = {
    e: penalties(settings, 'repeat_penalty', { window: settings.get('repeat_last_n', 64) }),
    s: settings.stage('top_n_sigma', 'topNSigma', 'n', 0),
    k: settings.stage('top_k', 'topK', 'k', 0, {}, 40),
    y: settings.stage('typical_p', 'typical', 'p', 1, keep),
    p: settings.stage('top_p', 'topP', 'p', 1, keep, 0.95),
    m: settings.stage('min_p', 'minP', 'p', 0, keep, 0.05),
    x: threshold <= 0.5 && xtc,
    t:
      settings.stage('dynatemp_range', 'dynamicTemperature', 'range', 0, { value, exponent }) ||
      temperature,
  };
  const target = settings.get('adaptive_target', -1);
  const decay = settings.get('adaptive_decay', 0.9);
  const adaptive = target >= 0 && { type: 'adaptiveP', target, decay };
  const mirostat = settings.stage('mirostat', 'mirostat', 'version', 0, {
    tau: settings.get('mirostat_tau', 5),
    eta: settings.get('mirostat_eta', 0.1),
  });

  if (mirostat) return [bias, temperature, mirostat];
  if (adaptive && !settings.options.samplers)
    refuse('adaptive_target needs "adaptive_p" in samplers');
  if (dry && dry.window && order.includes('d')) {
    stages.d = { ...dry, breakers: dryBreakers(strings, /** @type {any} */ (tokenizer)) };
  }
  return [bias, ...order.map((letter) => stages[letter]), order.includes('a') && adaptive];
}

export const DIALECTS = { openai, transformers, 'llama.cpp': llama };
