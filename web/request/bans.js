// The stages that name tokens or text. They open every chain.
import { MAX_VOCAB, checkToken, describe } from '../core/checks.js';
import { checkTokenizer } from './dry-breakers.js';
import { parsed } from './keys.js';

/** @import { ChainContext, KeyedStage } from './chain.js' */
/** @import { Dialect } from './dialects.js' */
/** @import { RequestKeys } from './keys.js' */

/** How other tools write a regular expression in a list of phrases. */
const PATTERN = /^\/.+\/[gimsuy]*$/s;

/** @param {any} value an id, a list of one id, or either as text */
const isId = (value) => /^\d+$/.test(String(value).trim());

const isNumeral = (/** @type {any} */ token) => /^-?\d+$/.test(token);

/** @param {string} text SillyTavern puts braces around text to be taken as it is */
const verbatim = (text) => /^{(.*)}$/s.exec(text)?.[1];

/**
 * `[token, bias]` pairs, from an object, a Map, or a list of pairs or of records.
 * @param {RequestKeys} keys
 * @param {string} key
 * @param {Dialect} dialect
 * @returns {any[][]}
 */
function pairsOf(keys, key, dialect) {
  const value = keys.get(key, {});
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
    return keys.refuse(key, 'must hold [token, bias] pairs or { token, bias }');
  });
}

/**
 * The ids and phrases in `banned_tokens` and its like, where a line is ids, or text.
 * @param {RequestKeys} keys
 * @returns {any[]}
 */
function bannedItems(keys) {
  const items = ['banned_tokens', 'global_banned_tokens'].flatMap((key) => {
    const text = keys.find(key)?.value;
    if (typeof text !== 'string') return keys.get(key, []);
    const list = parsed(text);
    if (Array.isArray(list)) return list;
    return text.split('\n').flatMap((item) => {
      const line = item.trim();
      const value = parsed(/^[\d, ]*$/.test(line) ? `[${line}]` : line);
      return line[0] === '"' || Array.isArray(value) ? value : (verbatim(line) ?? line);
    });
  });
  return keys.get('send_banned_tokens', true) ? items : [];
}

/**
 * @param {RequestKeys} keys
 * @param {readonly number[]} known the model's
 * @returns {{ eos: number[], all: number[] }} the model's end tokens; those and the request's own
 */
export function endTokensFrom(keys, known) {
  /** @param {string} key */
  const idsAt = (key) =>
    keys.checked(key, (path, ids) =>
      [ids].flat().map((id) => checkToken(path, id, MAX_VOCAB, 'INVALID_OPTION')),
    ) ?? [];
  const eos = [...known, ...idsAt('eos_token_id')];
  return { eos, all: [...new Set([...eos, ...idsAt('stop_token_ids')])] };
}

/**
 * @param {RequestKeys} keys
 * @param {Dialect} dialect
 * @param {ChainContext} context
 */
function biasFrom(keys, dialect, { tokenizer, endTokens = [] }) {
  /** @type {Record<number, number>} */
  const bias = {};
  /** @type {number[]} */
  const ban = [];
  /** @type {(key: string, id: any, amount?: any) => void} */
  const add = (key, id, amount = false) => {
    if (!isId(id)) keys.refuse(key, `needs one token id, not ${describe(String(id))}`);
    else if (amount === false || amount === -Infinity) ban.push(Number(id));
    else if (typeof amount === 'number') bias[Number(id)] = (bias[Number(id)] ?? 0) + amount;
    else keys.refuse(key, `needs a number or false for token ${id}, not ${describe(amount)}`);
  };

  for (const key of ['logit_bias', 'sequence_bias']) {
    for (const [token, amount = null] of pairsOf(keys, key, dialect)) {
      if (typeof token !== 'string' || key === 'sequence_bias') add(key, token, amount);
      else if (!tokenizer) keys.refuse(key, `needs a tokenizer for ${describe(token)}`);
      else {
        const ids = checkTokenizer(tokenizer, `strings in ${key}`).encode(token);
        for (const id of Array.from(ids)) add(key, id, amount);
      }
    }
  }
  const { eos, all: ends } = endTokensFrom(keys, endTokens);
  for (const ids of keys.list('bad_words_ids')) {
    if (!isId(ids) || !eos.includes(Number(ids))) add('bad_words_ids', ids);
  }
  for (const key of ['suppress_tokens', 'custom_token_bans']) {
    for (const id of keys.list(key)) add(key, id);
  }
  for (const item of bannedItems(keys)) if (typeof item !== 'string') add('banned_tokens', item);
  // Elsewhere, ignore_eos only keeps the loop going.
  for (const key of dialect.isLlama ? ['ignore_eos', 'ban_eos_token'] : ['ban_eos_token']) {
    if (!keys.get(key, false)) continue;
    if (ends.length === 0) keys.refuse(key, 'needs the end tokens: pass { endTokens }');
    ban.push(...ends);
  }
  return ban.length + Object.keys(bias).length > 0 && { type: 'logitBias', bias, ban };
}

/**
 * @param {RequestKeys} keys
 * @param {number[]} exempt
 */
function phrasesFrom(keys, exempt) {
  /** @type {(key: string, list: any[], ignoreCase: boolean) => object | false} */
  function stage(key, list, ignoreCase) {
    const phrases = [...new Set(list.filter(Boolean))];
    const pattern = phrases.find((phrase) => PATTERN.test(phrase));
    if (pattern) keys.refuse(key, `has the pattern ${pattern}, but can ban only plain text`);
    // Lists are written as words: "aria" is not meant to stop "variable".
    const banned = { type: 'banPhrases', phrases, ignoreCase, wordStart: true, exempt };
    return phrases.length > 0 && banned;
  }
  const lines = bannedItems(keys).filter((item) => typeof item === 'string');
  const strings = keys.list('banned_strings', '\n');
  const key = strings.length > 0 ? 'banned_strings' : 'banned_tokens';
  return {
    [key]: stage(key, [...strings, ...lines], true),
    bad_words: stage('bad_words', keys.get('bad_words', []), false),
  };
}

/**
 * The tags that the request names, if any. Otherwise they are the vocabulary's.
 * @param {RequestKeys} keys
 * @returns {{ start?: string, end?: string }}
 */
export function thinkingTagsFrom(keys) {
  const tags = ['start', 'end'].map((side) => [side, keys.get(`thinking_${side}`, '')]);
  return Object.fromEntries(tags.filter(([, tag]) => tag));
}

/**
 * @param {RequestKeys} keys
 * @param {Dialect} dialect
 * @param {ChainContext} context
 * @returns {KeyedStage[]}
 */
export function bansFrom(keys, dialect, context) {
  const endTokens = endTokensFrom(keys, context.endTokens ?? []).all;
  // In transformers, min_length counts the prompt too, so it stays unread.
  const length = dialect.isTransformers ? 0 : keys.get('min_length', 0);
  const count = keys.get('min_tokens', 0) || length;
  if (length && length !== count) keys.refuse('min_length', 'and min_tokens disagree');
  const thinking = {
    type: 'thinkingBudget',
    tokens: keys.get('thinking_budget', -1),
    ...thinkingTagsFrom(keys),
    closing: keys.get('reasoning_budget_message', ''),
  };
  return Object.entries({
    ...phrasesFrom(keys, endTokens),
    [length ? 'min_length' : 'min_tokens']: count !== 0 && { type: 'minTokens', count, endTokens },
    thinking_budget: thinking.tokens >= 0 && thinking,
    logit_bias: biasFrom(keys, dialect, context),
  }).flatMap(([key, stage]) => (stage ? [{ key, stage }] : []));
}
