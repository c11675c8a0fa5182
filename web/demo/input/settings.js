// Another tool's settings, as people have them: a request, a command line or a Modelfile.
import { InputError } from './input-error.js';
import { parseLiteral, withoutWrapping } from './literal.js';
import { numberIn } from './number-list.js';

/** @typedef {'llama.cpp' | 'openai' | 'transformers'} Dialect */

/** llama.cpp's flags that its server spells otherwise. */
const SERVER_KEYS = new Map(
  Object.entries({
    ...{ 'mirostat-lr': 'mirostat_eta', 'mirostat-ent': 'mirostat_tau', l: 'logit-bias' },
    ...{
      'dynatemp-exp': 'dynatemp_exponent',
      'sampling-seq': 'samplers',
      'sampler-seq': 'samplers',
    },
  }),
);
const WORD = /(?:"[^"]*"|'[^']*'|[^\s"'])+/g;
const FLAG = /^--?([a-z][\w-]*)(?:=(.*))?$/is;
/** `PARAMETER name value`, `name: value` or `name = value`. */
const LINE =
  /^[ \t]*(?:(?:\/set )?parameter[ \t]+(\w+)[ \t]+|(\w+)[ \t]*[:=][ \t]*)(.+?),?[ \t]*$/gim;

/** @param {string} word */
function valueOf(word) {
  const text = word.replace(/^(["'])(.*)\1$/s, '$2');
  return numberIn(text) ?? (/^(true|false)$/i.test(text) ? /^t/i.test(text) : text);
}

/** @param {string} text */
function fromFlags(text) {
  const words = text.replace(/[\\^`]\n/g, ' ').match(WORD) ?? [];
  /** @type {Record<string, any>} */
  const settings = {};
  words.forEach((word, i) => {
    const [, flag, attached] = FLAG.exec(word) ?? [];
    if (!flag) return;
    const next = words[i + 1];
    const value = valueOf(attached ?? (next === undefined || FLAG.test(next) ? 'true' : next));
    const key = SERVER_KEYS.get(flag) ?? flag;
    if (key === 'dry-sequence-breaker') {
      const breakers = value === 'none' ? [] : [String(value).replaceAll('\\n', '\n')];
      settings.dry_sequence_breakers = [...(settings.dry_sequence_breakers ?? []), ...breakers];
    } else if (key === 'logit-bias') {
      const [, id, bias] = /^(\d+)([+-].+)$/.exec(String(value)) ?? [];
      if (!id) throw new InputError(`--logit-bias takes an id and a bias, as in 15043-1`);
      (settings.logit_bias ??= []).push([
        Number(id),
        numberIn(bias) === -Infinity ? false : numberIn(bias),
      ]);
    } else settings[key.replaceAll('-', '_')] = value;
  });
  return settings;
}

/**
 * @param {Record<string, unknown>} settings
 * @returns {Dialect}
 */
function dialectOf(settings) {
  const has = (/** @type {RegExp} */ pattern) =>
    Object.keys(settings).some((key) => pattern.test(key));
  if (
    has(/^(options|n_predict|samplers|repeat_|rep_pen|mirostat|temp$|num_(ctx|predict)|general\.)/)
  )
    return 'llama.cpp';
  return has(/^(do_sample|max_new_tokens|transformers_version|parameters)$/)
    ? 'transformers'
    : 'openai';
}

/**
 * @param {string} pasted
 * @returns {{ settings: object, dialect: Dialect }} and the dialect that they seem to be in
 */
export function parseSettings(pasted) {
  const text = withoutWrapping(pasted)
    .trim()
    .replace(/^await /, '');
  const body = /^curl\b[^{]*(\{.*\})/s.exec(text)?.[1];
  if (body || /^(["'{]|[\w.]+\()/.test(text)) {
    const settings = parseLiteral(body?.replaceAll("'\\''", "'") ?? text);
    if (Array.isArray(settings) || typeof settings !== 'object' || !settings)
      throw new InputError('This is not one object of settings');
    return { settings, dialect: dialectOf(settings) };
  }
  const isModelfile = /^\s*(\/set )?parameter\s/im.test(text);
  if (!isModelfile && /(^|\s)--[a-z]/.test(text))
    return { settings: fromFlags(text), dialect: 'llama.cpp' };
  const lines = [...pasted.replace(/, *(?=\w+ *[:=])|\r/g, '\n').matchAll(LINE)].filter(
    ([, parameter]) => !isModelfile || parameter,
  );
  if (lines.length === 0)
    throw new InputError('No settings were found: paste JSON, command-line flags or a Modelfile');
  const settings = Object.fromEntries(
    lines.map(([, parameter, name, value]) => [parameter ?? name, valueOf(value)]),
  );
  return { settings, dialect: isModelfile ? 'llama.cpp' : dialectOf(settings) };
}
