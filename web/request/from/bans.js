// The stages that name tokens or text. They open every chain.
import { describe } from '../../core/checks.js';
import { checkTokenizer } from '../dry-breakers.js';
import { parsed } from './settings.js';

/** @import { ChainContext } from '../from.js' */
/** @import { Dialect } from './dialects.js' */
/** @import { Settings } from './settings.js' */

/** @param {any} value an id, a list of one id, or either as text */
const isId = (value) => /^\d+$/.test(String(value).trim());

const isNumeral = (/** @type {any} */ token) => /^-?\d+$/.test(token);

/** @param {string} text SillyTavern puts braces around text to be taken as it is */
const verbatim = (text) => /^{(.*)}$/s.exec(text)?.[1];

/**
 * `[token, bias]` pairs, from an object, a Map, or a list of pairs or of records.
 * @param {Settings} settings
 * @param {string} key
 * @param {Dialect} dialect
 * @returns {any[][]}
 */
function pairsOf(settings, key, dialect) {
  const value = settings.get(key, {});
  const withId = (/** @type {any[]} */ [token, bias]) => [isNumeral(token) ? +token : token, bias];
  if (!(Symbol.iterator in value)) return Object.entries(value).map(withId);
  return [.../** @type {any[]} */ (value)].flatMap((entry) => {
    if (Array.isArray(entry)) return [dialect.isLlama ? entry : withId(entry)];
    const { text, id, token = id, bias, value: amount = bias } = entry ?? {};
    if (typeof text === 'string') {
      const ids = parsed(text);
      const tokens = Array.isArray(ids) ? ids : [verbatim(text) ?? ` ${text.trim()}`];
      return text ? tokens.map((one) => [one, amount]) : [];
    }
    if (token !== undefined) return [withId([token, amount])];
    return settings.refuse(key, 'must hold [token, bias] pairs or { token, bias }');
  });
}

/**
 * The ids and phrases in `banned_tokens` and its like, where a line is ids, or text.
 * @param {Settings} settings
 * @returns {any[]}
 */
function bannedItems(settings) {
  const items = ['banned_tokens', 'global_banned_tokens'].flatMap((key) => {
    const list = settings.list(key, /\r?\n/);
    if (Array.isArray(settings.find(key)?.value)) return list;
    return list.flatMap((item) => {
      const line = String(item).trim();
      const value = parsed(/^[\d, ]*$/.test(line) ? `[${line}]` : line);
      return line[0] === '"' || Array.isArray(value) ? value : (verbatim(line) ?? line);
    });
  });
  return settings.get('send_banned_tokens', true) ? items : [];
}

/**
 * @param {Settings} settings
 * @param {Dialect} dialect
 * @param {ChainContext} context
 * @returns {Record<string, any>} each stage, or false, by its key
 */
export function bansFrom(settings, dialect, { tokenizer, endTokens }) {
  const idsAt = (/** @type {string} */ key) => [settings.find(key)?.value].flat().filter(isId);
  const eos = [...(endTokens ?? []), ...idsAt('eos_token_id')].map(Number);
  const ends = [...new Set([...eos, ...idsAt('stop_token_ids').map(Number)])];
  const needEnds = (/** @type {string} */ key) =>
    ends.length > 0 ? ends : settings.refuse(key, 'needs the end tokens: pass { endTokens }');

  /** @type {Record<number, number>} */
  const bias = {};
  /** @type {number[]} */
  const ban = [];
  /** @type {(key: string, id: any, amount?: any) => void} */
  const add = (key, id, amount = false) => {
    if (!isId(id)) settings.refuse(key, `needs one token id, not ${describe(String(id))}`);
    else if (amount === false || amount === -Infinity) ban.push(Number(id));
    else if (typeof amount === 'number') bias[Number(id)] = (bias[Number(id)] ?? 0) + amount;
    else settings.refuse(key, `needs a number or false for token ${id}, not ${describe(amount)}`);
  };

  for (const key of ['logit_bias', 'sequence_bias']) {
    for (const [token, amount = null] of pairsOf(settings, key, dialect)) {
      if (typeof token !== 'string' || key === 'sequence_bias') add(key, token, amount);
      else if (!tokenizer) settings.refuse(key, `needs a tokenizer for ${describe(token)}`);
      else {
        const ids = checkTokenizer(tokenizer, `strings in ${key}`).encode(token);
        for (const id of Array.from(ids)) add(key, id, amount);
      }
    }
  }
  for (const ids of settings.list('bad_words_ids')) {
    if (!isId(ids) || !eos.includes(Number(ids))) add('bad_words_ids', ids);
  }
  for (const key of ['suppress_tokens', 'custom_token_bans']) {
    for (const id of settings.list(key)) add(key, id);
  }
  const phrases = settings.list('banned_strings', /\r?\n/).slice();
  for (const item of bannedItems(settings)) {
    if (typeof item === 'string') phrases.push(item);
    else add('banned_tokens', item);
  }
  // Elsewhere, ignore_eos only keeps the loop going.
  for (const key of dialect.isLlama ? ['ignore_eos', 'ban_eos_token'] : ['ban_eos_token']) {
    if (settings.get(key, false)) ban.push(...needEnds(key));
  }

  /** @type {(list: any[], ignoreCase: boolean) => object | false} */
  const banPhrases = (list, ignoreCase) =>
    list.some(Boolean) && {
      type: 'banPhrases',
      phrases: [...new Set(list.filter(Boolean))],
      ignoreCase,
      exempt: ends,
    };
  // In transformers, min_length counts the prompt too, so it stays unread.
  const length = dialect.isTransformers ? 0 : settings.get('min_length', 0);
  const count = settings.get('min_tokens', 0) || length;
  if (length && length !== count) settings.refuse('min_length', 'and min_tokens disagree');
  const minimum = count === length ? 'min_length' : 'min_tokens';
  const thinking = {
    type: 'thinkingBudget',
    tokens: settings.get('thinking_budget', -1),
    start: settings.get('reasoning_budget_start_tag', '') || '<think>',
    end: settings.get('reasoning_budget_end_tag', '') || '</think>',
    closing: settings.get('reasoning_budget_message', ''),
  };
  return {
    banned_strings: banPhrases(phrases, true),
    bad_words: banPhrases(settings.get('bad_words', []), false),
    [minimum]: count !== 0 && { type: 'minTokens', count, endTokens: needEnds(minimum) },
    thinking_budget: thinking.tokens >= 0 && thinking,
    logit_bias: ban.length + Object.keys(bias).length > 0 && { type: 'logitBias', bias, ban },
  };
}
