// What other tools call their settings. The patterns match a key as `plain` spells it.

/** @param {string} key */
const plain = (key) => key.toLowerCase().replace(/[_-]/g, '');

/** Other names for a setting, or for a place in an order of samplers. */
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
  thinkingbudget: /^(thinking|reasoning)(token)?budget(tokens)?$|^budgettokens$/,
});

/**
 * One name for all the spellings of a setting.
 * @param {string} key
 */
export function nameOf(key) {
  const name = plain(key);
  return ALIASES.find(([, pattern]) => pattern.test(name))?.[0] ?? name;
}

/** Objects that hold settings. Any other may hold a user's data, as a tool's schema does. */
export const HOLDER =
  /^((default|text)?generat(e|ion)|sampling|inference|model|custom|extra|thinking|reasoning|general|preset|input)?(options|param(eter)?s|config|settings|kwargs|body)?$/;

/** Objects in which only GGUF's keys are settings. */
export const METADATA = /^(metadata|modelinfo)$/;

/** Keys that change the distribution in some tool. */
const SAMPLING_KEY =
  /^(top(?!log|ic|ntok)|min(p$|keep|length)|typ(?!e)|temp(?![lo])|tfs|dry(?!run)|xtc|dynatemp|mirostat|adaptive|smoothing(?!curve)|sampler(?!seed)|rep(eat|etitiondecay)|force|grammar(string)?$|regex(pattern)?$|ebnf|guid(ed|ance)|cfgscale|dola|watermark|constraints|jsonschema$|structuredout|allowedtok|tokenheal|skew|entrop$|pless|banned|bias(es)?$)|(?<!^length)penal(?!izen)|reppen|cutoff|(logit|token)bias|bans$|beam|badwords|suppress|norepeat|logitsproc|(think|reason).*budget/;

/** Those that are off at 1. The rest are off when 0, false or empty. */
const OFF_AT_ONE =
  /^(topp$|typ|temperature$|tfs|numbeam|guidance|cfg)|(repeat|repetition)penalty$|reppen$/;

/**
 * Whether a setting asks for something of the sampler.
 * @param {{ name: string, value: any }} setting
 */
export function isActive({ name, value }) {
  if (!SAMPLING_KEY.test(name) || (name === 'reppenslope' && value === 1)) return false;
  if (OFF_AT_ONE.test(name)) return Number(value) !== 1 && value.length !== 0;
  // Token 0 is a token.
  return typeof value === 'object' ? Object.keys(value).length > 0 : !!value || /id$/.test(name);
}
