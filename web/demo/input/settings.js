// Finds another tool's settings in any text: a request, a script, a command line or a Modelfile.
// No language is parsed. The text is searched for names with values, outside comments and strings.
import { isSettingKey } from '../../request/index.js';
import { InputError, quote } from './input-error.js';
import { STRING, parseLiteral } from './literal.js';
import { numberIn } from './number-list.js';

/**
 * @typedef {'llama.cpp' | 'ollama' | 'openai' | 'transformers'} Dialect
 *
 * @typedef {object} Mention
 * @property {string} key
 * @property {string} source its value, as it is written
 * @property {number} line
 * @property {boolean} isWord its value is a word of a command line or a Modelfile
 * @property {string[]} parents the names of the brackets around it
 */

const MAX_LENGTH = 100_000;
const PIECE = new RegExp(
  [
    /\\.|(?<![^\s,;({[])(?:#|\/\/).*|\/\*\s[^]*?\*\/|"""[^]*?"""|'''[^]*?'''|(?<=[:=(,] ?)`[^`]*`/,
    /(?:(?<![^\s`])--?|\bparameter[ \t]+|(?<![^\n]) *(?=\w+ +-?[\d.]+(?![^\n])))(?<flag>[a-z][\w-]*)(?:=|[ \t]*)/,
    /(?<mark>["']?)(?<name>[a-z_][\w.-]*)\k<mark>\]?(?:: *(?:float|int|number)(?= *=))?[ \t]*(?::|=(?![=>]))[ \t]*/,
    new RegExp(`[fr]?(?:${STRING.source})`),
    /\w[\w.'-]*|(?<opener>[[{(])|(?<closer>[\]})])/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gi',
);
const WORD = new RegExp(`^(?!--?[a-z])(?:${STRING.source}|[^\\s"'\\\\\`])+`, 'i');
/** JSON in a string, as `curl` takes it. */
const QUOTED_JSON = /'(\s*\{\s*"[^]*?\}\s*)'|"(\s*\{\s*\\"(?:[^"\\]|\\[^])*)"/g;
/** What these hold is the user's data, even where it has a "temperature". */
const DATA = /^(messages|content|prompt|tools|functions|properties|arguments|chain|.*schema)$/i;
/** The library reads a key differently inside these. */
const SECTIONS = ['parameters', 'reasoning', 'extra_body'];

/** llama.cpp's flags that its server spells otherwise. @type {Record<string, string>} */
const SERVER_KEYS = {
  'mirostat-lr': 'mirostat_eta',
  'mirostat-ent': 'mirostat_tau',
  'dynatemp-exp': 'dynatemp_exponent',
  'sampling-seq': 'samplers',
  'sampler-seq': 'samplers',
  'dry-sequence-breaker': 'dry_sequence_breakers',
  l: 'logit_bias',
};

/** The first that the text matches is taken. @type {[Dialect, RegExp][]} */
const SIGNS = [
  [
    'ollama',
    /^\s*(\/set )?parameter\s|\bnum_(ctx|predict)\b|\boptions["']?\s*[:=]|ollama\.\w+\(/im,
  ],
  ['openai', /SamplingParams\(/],
  ['transformers', /do_sample|max_new_tokens|transformers_version|["']inputs["']:/],
  [
    'llama.cpp',
    /\b(n_predict|samplers|general\.[\w.]+|repeat_\w+|rep_pen|mirostat\w*|temp)["']?\s*[:=]/,
  ],
];

/**
 * The value that the text starts with: up to a comma, a comment or the line's end, outside brackets.
 * @param {string} text
 */
function leadingValue(text) {
  let depth = 0;
  const pieces = new RegExp(`${STRING.source}|[[\\]{}(),;\\n]| (?:#|//| *\\w+=)`, 'g');
  for (const { 0: piece, index } of text.matchAll(pieces)) {
    if (piece === ',' && /^\d+,\d/.test(text)) continue;
    if ('[{('.includes(piece)) depth++;
    else if (depth === 0 && !/^["']/.test(piece)) return text.slice(0, index).trim();
    else if (']})'.includes(piece)) depth--;
  }
  return text.trim();
}

/** @param {string} text */
function mentionsIn(text) {
  /** @type {Mention[]} */
  const mentions = [];
  /** @type {string[]} */
  const parents = [];
  let [line, counted, valueAt] = [1, 0, -1];
  for (const { 0: piece, index, groups = {} } of text.matchAll(PIECE)) {
    const { flag, name, opener, closer } = groups;
    if (opener) parents.push(index === valueAt ? mentions[mentions.length - 1].key : '');
    if (closer) parents.pop();
    if (!(flag || name) || parents.some((parent) => DATA.test(parent))) continue;
    if (parents.length > 32) throw new InputError('The brackets are nested too deeply');
    line += text.slice(counted, index).split('\n').length - 1;
    [counted, valueAt] = [index, index + piece.length];
    const rest = text.slice(valueAt);
    const key = flag
      ? Object.hasOwn(SERVER_KEYS, flag)
        ? SERVER_KEYS[flag]
        : flag.replaceAll('-', '_')
      : name.replace(/sampling\.sequence$/, 'samplers').replace(/.*\./, '');
    // Only a setting's value is followed past its line.
    const source = flag
      ? (WORD.exec(rest.replace(/^[\\^`]\n\s*/, ''))?.[0] ?? 'true')
      : leadingValue(isSettingKey(key) ? rest.trimStart() : rest.slice(0, 200));
    mentions.push({ key, source, line, isWord: !!flag, parents: [...parents] });
  }
  return mentions;
}

/**
 * @param {Mention} mention
 * @returns {unknown} undefined for what only running the program could tell
 */
function valueOf({ key, source, isWord }) {
  const word = source.replace(/^(["'])(.*)\1$/s, '$2');
  if (isWord && key === 'dry_sequence_breakers') {
    return word === 'none' ? [] : [word.replaceAll('\\n', '\n')];
  }
  if (isWord && key === 'logit_bias') {
    const [, id, bias] = /^(\d+)([+-].+)$/.exec(word) ?? [];
    if (!id) throw new InputError('--logit-bias takes an id and a bias, as in 15043-1');
    return [[Number(id), numberIn(bias) === -Infinity ? false : numberIn(bias)]];
  }
  if (/^(true|false)$/i.test(word)) return /^t/i.test(word);
  if (numberIn(word) !== undefined) return numberIn(word);
  if (isWord) return word.startsWith('$') ? undefined : word;
  try {
    return /^(["'[{]|(None|null)$)/.test(source) ? parseLiteral(source) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * The setting that is one slip of the finger away, if any.
 * @param {string} key
 */
function meantBy(key) {
  // `bos_token_id` is no slip for `eos_token_id`.
  if (key.length < 4 || key.length > 30 || key.endsWith('_id')) return undefined;
  return [...key, '']
    .flatMap((_, i) => {
      const [head, tail] = [key.slice(0, i), key.slice(i)];
      const typed = [...'abcdefghijklmnopqrstuvwxyz'].flatMap((c) => [c + tail, c + tail.slice(1)]);
      const swapped = tail.slice(1, 2) + tail.slice(0, 1) + tail.slice(2);
      return [swapped, tail.slice(1), ...typed].map((end) => head + end);
    })
    .find(isSettingKey);
}

/**
 * @param {string} pasted
 * @returns {{ settings: object, dialect: Dialect, read: Mention[], others: string[] }} `others` are
 *   the keys that are no setting of a chain
 */
export function findSettings(pasted) {
  if (pasted.length > MAX_LENGTH) throw new InputError('This is too long; paste only the request');
  const text = pasted
    .replace(/\r\n?/g, '\n')
    .replace(/\b(top|min|typical|repe\w+|frequency|presence) (?=([pk]|penalty) ?[:=])/gi, '$1_')
    .replace(/[“”]/g, '"')
    .replace(/(?<=\s|^)[–—](?=[a-z])/g, '--')
    .replace(QUOTED_JSON, (_, plain, escaped) => plain ?? escaped.replace(/\\(["\\])/g, '$1'));
  const mentions = mentionsIn(text);
  /** @type {Record<string, any>} */
  const settings = {};
  /** @type {Mention[]} */
  const read = [];
  const others = new Set();
  const sources = new Set(mentions.map(({ source }) => source));

  for (const mention of mentions) {
    const { key, source, line, isWord, parents } = mention;
    const section = SECTIONS.find((name) => name === parents.at(-1));
    const holder = section ? (settings[section] ??= {}) : settings;
    // In other libraries, a chain is something else.
    if (key === 'chain' && !source.startsWith('[')) continue;
    if (!isSettingKey(key) && `${section}.${key}` !== 'reasoning.max_tokens') {
      const value = valueOf(mention);
      if (
        value === undefined ||
        SECTIONS.includes(key) ||
        source.startsWith('{') ||
        sources.has(key)
      )
        continue;
      const meant =
        typeof value === 'number' && !others.has(key) && others.size < 200 && meantBy(key);
      if (meant) throw new InputError(`Line ${line}: ${quote(key)} is no setting. Is it ${meant}?`);
      // The library names those that it cannot honour.
      holder[key] = value;
      others.add(key);
      continue;
    }

    // A variable stands for its value, if the text gives it just one.
    const variable = source.replace(/^"?\$\{?(\w+)\}?"?$/, '$1');
    const assigned = mentions.filter((other) => other.key === variable && other.source !== source);
    const origin = assigned.length === 1 ? assigned[0] : mention;
    const value = valueOf(origin);
    if (value === undefined) {
      throw new InputError(`Line ${line}: ${key} is ${quote(source)}; write its value there`);
    }
    const earlier = read.find((other) => other.key === key);
    const isList = isWord && Array.isArray(value);
    if (!isList && key in holder && JSON.stringify(holder[key]) !== JSON.stringify(value)) {
      throw new InputError(`Lines ${earlier?.line} and ${line} give ${key} different values`);
    }
    holder[key] = isList ? [holder[key] ?? [], value].flat() : value;
    read.push({ ...mention, source: origin.source });
  }

  if (read.length === 0) {
    const aside = others.size > 0 ? `, only ${[...others].slice(0, 5).join(', ')}` : '';
    throw new InputError(
      `No settings of a chain, such as temperature or top_p, were found${aside}`,
    );
  }
  const sign = SIGNS.find(([, pattern]) => pattern.test(text))?.[0];
  const isCommand = read.some(({ isWord }) => isWord);
  const dialect = sign ?? (isCommand ? 'llama.cpp' : 'openai');
  return { settings, dialect, read, others: [...others] };
}
