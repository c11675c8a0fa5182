// The one place where a request gets its meaning, for every front end.
import { checkObject } from '../core/checks.js';
import { normalizeChain } from '../core/validate.js';
import { endTokensFrom, thinkingTagsFrom } from './bans.js';
import { chainOf } from './chain.js';
import { DIALECTS } from './dialects.js';
import { grammarFrom } from './grammar.js';
import { RequestKeys } from './keys.js';
import { replyOptionsFrom } from './reply.js';
import { looksLikeSampling, nameOf } from './spellings.js';

/** @import { Stage, Vocabulary } from '../core/types.js' */

/**
 * @typedef {object} Layers Each overrides the next.
 * @property {object} call
 * @property {object | object[]} [wrapper] Defaults for every call. Of several, the last wins.
 * @property {Record<string, any>} [model] Its saved config.
 *
 * @typedef {object} FrontEnd
 * @property {keyof typeof DIALECTS} dialect
 * @property {Vocabulary} [vocabulary]
 * @property {readonly number[]} [endTokens] By default the vocabulary's.
 * @property {readonly string[]} [ownKeys] Those that the front end or its runtime reads itself.
 *
 * @typedef {ReturnType<typeof resolveRequest>} Request
 */

/** What a model's config gives defaults for. Its other keys are passed over. */
const MODEL_KEYS = `do_sample temperature top_k top_p min_p top_h typical_p epsilon_cutoff
  eta_cutoff repetition_penalty frequency_penalty presence_penalty no_repeat_ngram_size
  eos_token_id`.split(/\s+/);

/** Long enough that a key one letter away is a slip, and no word of its own. */
const LEAST_SPELL_CHECKED = 6;

/**
 * Whether two names differ by one letter, or by a swap of two.
 * @type {(a: string, b: string) => boolean}
 */
function isSlip(a, b) {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const [x, y] = [a.slice(at), b.slice(at)];
  const swapped = x.slice(1, 2) + x.slice(0, 1) + x.slice(2);
  return x.slice(1) === y || x === y.slice(1) || x.slice(1) === y.slice(1) || swapped === y;
}

/**
 * A call may hold anything else, but a wrapper's options are all ours.
 * @param {RequestKeys} keys
 * @param {readonly string[]} ownKeys
 */
function refuseUnknown(keys, ownKeys) {
  const meant = [...ownKeys, 'max_tokens', 'max_new_tokens', 'min_tokens', 'schema'];
  for (const { key, name, layer } of keys.unread()) {
    if (looksLikeSampling(key)) continue;
    const near = meant.find((one) => {
      const plain = one.toLowerCase().replaceAll('_', '');
      return plain.length >= LEAST_SPELL_CHECKED && isSlip(name, plain);
    });
    if (near) keys.refuse(key, `is an unknown key: did you mean ${near}?`);
    else if (layer < keys.lastLayer) keys.refuse(key, 'is an unknown key');
  }
}

/**
 * @param {RequestKeys} keys
 * @param {FrontEnd} frontEnd
 */
function read(keys, { dialect, vocabulary, endTokens: known = vocabulary?.endTokens ?? [] }) {
  const reply = replyOptionsFrom(keys);
  const { eos, all: endTokens } = endTokensFrom(keys, known);
  const stopTokens = endTokens.filter((id) => !eos.includes(id));
  // Distinct tries differ even when they are greedy.
  const needsVariety = reply.tries === true || (reply.n > 1 && !reply.tries);
  const chain = chainOf(keys, DIALECTS[dialect], { endTokens, needsVariety });
  const [grammar, tags] = [grammarFrom(keys), thinkingTagsFrom(keys)];
  return { ...reply, endTokens, stopTokens, chain, grammar, tags };
}

/**
 * What a reply's decoder and its loop need to know of a chain.
 * @param {readonly Stage[]} chain
 */
export function chainFacts(chain) {
  const budget = chain.find((stage) => stage.type === 'thinkingBudget');
  return {
    isGreedy: chain.some(
      (stage) =>
        (stage.type === 'temperature' && stage.value === 0) ||
        (stage.type === 'topK' && stage.k === 1),
    ),
    minTokens: Math.max(0, ...chain.map((stage) => (stage.type === 'minTokens' ? stage.count : 0))),
    /** @type {{ start?: string, end?: string }} Where unset or empty, the vocabulary's. */
    thinkingTags: { start: budget?.start, end: budget?.end },
  };
}

/**
 * A request's chain and the options of its replies. One error names all that cannot be honoured.
 * @param {Layers} layers
 * @param {FrontEnd} frontEnd
 */
export function resolveRequest({ call, wrapper = [], model = {} }, frontEnd) {
  const { vocabulary, ownKeys = [] } = frontEnd;
  checkObject('the request', call);
  const defaults = Object.fromEntries(MODEL_KEYS.map((key) => [key, model[key]]));
  const keys = new RequestKeys([defaults, ...[wrapper].flat(), call], ownKeys);
  const { tags, ...request } = read(keys, frontEnd);
  const facts = chainFacts(request.chain);
  if (facts.isGreedy && request.tries === true && request.n > 1) {
    keys.refuse(
      'tries',
      "cannot spread a greedy request: raise the temperature, or use 'distinct'",
    );
  }
  refuseUnknown(keys, ownKeys);
  keys.finish();
  normalizeChain(request.chain);
  return {
    ...request,
    ...facts,
    thinkingTags: { ...facts.thinkingTags, ...tags },
    vocabulary: vocabulary?.withEndTokens(request.endTokens.filter((id) => id < vocabulary.size)),
  };
}

/** @type {Set<string> | undefined} */
let chainKeyNames;

/**
 * Whether a key is a spelling of one that describes the chain.
 * @param {string} key
 */
export function isSettingKey(key) {
  if (!chainKeyNames) {
    const keys = new RequestKeys([]);
    chainOf(keys, DIALECTS.openai, { endTokens: [] });
    chainKeyNames = keys.known;
  }
  return chainKeyNames.has(nameOf(key));
}
