// What other tools call their settings.

/** Other names for a setting, or for a place in an order of samplers, without case, `_` and `-`. */
const ALIASES = Object.entries({
  temperature: /^temp$/,
  typicalp: /^typ(ical|p)?$/,
  topp: /^nucleus$/,
  topnsigma: /^nsigma$/,
  repeatpenalty: /^(rep(etition)?pen(alty)?|penaltyrepeat)$/,
  repeatlastn: /^(rep(etition)?pen(alty)?range|penalty(lastn|range))$/,
  frequencypenalty: /^(freqpen|penaltyfreq)$/,
  presencepenalty: /^(presencepen|penaltypresent)$/,
  drypenaltylastn: /^dryrange$/,
  mirostat: /^mirostatmode$/,
  dynatemp: /^dynamictemperature$/,
  mintemp: /^dynatemp(low|min)$/,
  maxtemp: /^dynatemp(high|max)$/,
  mintokens: /^minnewtokens$/,
  maxtokens: /^(max(new|completion|output)tokens|n(um)?predict)$/,
  n: /^numreturnsequences$/,
  stop: /^stop(ping)?(strings|sequences?)$/,
  thinkingbudget: /^(thinking|reasoning)((token)?budget(tokens)?|maxtokens)$|^budgettokens$/,
  thinkingstart: /^(thinking|reasoning)(budget)?start(token|tag|str)?$/,
  thinkingend: /^(thinking|reasoning)(budget)?end(token|tag|str)?$/,
  schema: /^guidedjson$/,
  regex: /^(guidedregex|regexpattern)$/,
  choices: /^guidedchoice$/,
});

/**
 * One name for all the spellings of a setting.
 * @param {string} key
 */
export function nameOf(key) {
  const name = key.toLowerCase().replace(/[_-]/g, '');
  return ALIASES.find(([, pattern]) => pattern.test(name))?.[0] ?? name;
}

/** The names of objects that hold settings. Any other may hold a user's data, as a schema does. */
export const HOLDER =
  /^((default|text)?generat(e|ion)|sampling|inference|model|custom|extra|thinking|reasoning|general|preset|input)?(options|param(eter)?s|config|settings|kwargs|body)?$/;

/** The names of objects in which only GGUF's keys are settings. */
export const METADATA = /^(metadata|modelinfo)$/;

/** Keys that change the distribution in some tool, in snake case. Whole words spare `topology`. */
const SAMPLING_KEYS = [
  /^(top|min)_([a-z]{1,2}|keep|length)$|^typical_|^temp[a-z]*t[ue]r+e?$|^entro_?p$|^p_?less$/,
  /^(tfs|xtc|dynatemp|mirostat|dola|ebnf|skew|watermark(ing)?)(_|$)|^dry(?!_run)(_|$)/,
  /^adaptive_p$|^smoothing(_factor)?$|^samplers?_(order|priorit|seq)|^(guidance|cfg)_scale$/,
  /(?<!^length_)penal(?!ize_n)|rep_pen|^repe(at|tition)_(last|decay|range)|no_repeat/,
  /^(num_beam|use_beam|beam_(size|width|search))|^token_heal|^logits_proc|^ignore_eos/,
  /^forced_([be]os|decoder)|^force_(words|tokens)|^allowed_tok|suppress_tok|bad_words/,
  /^banned_(tok|str|word|phr)|^bias(es)?$|(logits?|token)_bias|_bans$|(think|reason).*budget/,
  /^(grammar(_string)?|regex(_pattern)?|json_schema|constraints|structured_outputs?)$/,
  /^guided_(json|regex|choice|grammar)/,
];

/** @param {string} key */
export function looksLikeSampling(key) {
  const words = key.replace(/-|(?<=[a-z])(?=[A-Z])/g, '_').toLowerCase();
  return SAMPLING_KEYS.some((pattern) => pattern.test(words));
}

/** The names of settings that are off at 1. The rest are off when 0, false or empty. */
const OFF_AT_ONE =
  /^(topp$|typ|temperature$|tfs|numbeam|guidance|cfg)|(repeat|repetition)penalty$|reppen$/;

/**
 * Whether a setting has other than its neutral value.
 * @param {{ name: string, value: any }} setting
 */
export function isOn({ name, value }) {
  if (OFF_AT_ONE.test(name)) return Number(value) !== 1 && value.length !== 0;
  if (typeof value === 'object') return value instanceof RegExp || Object.keys(value).length > 0;
  // Token 0 is a token.
  return Boolean(value) || name.endsWith('id');
}
