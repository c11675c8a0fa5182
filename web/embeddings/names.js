// Tells the table of input embeddings from a model's other tensors.
import { badFile } from './files.js';

/** The first of these that any name matches decides. */
const USUAL_NAMES = [
  /^model\.embed_tokens\.weight$/,
  /(^|\.)(embed_tokens|wte|embed_in|word_embeddings|tok_embeddings|backbone\.embeddings?)\.weight$/,
  /(^|\.)(shared|token_embeddings|embd)\.weight$/,
];

/** @param {string[]} names */
export const listed = (names) =>
  names
    .slice(0, 8)
    .map((name) => JSON.stringify(name.slice(0, 100)))
    .join(', ') + (names.length > 8 ? ` and ${names.length - 8} more` : '');

/** @param {string[]} names */
export function usualTables(names) {
  const matches = USUAL_NAMES.map((pattern) => names.filter((name) => pattern.test(name)));
  const usual = matches.find((found) => found.length > 0) ?? [];
  // The tokens that are sampled are the decoder's.
  const decoders = usual.filter((name) => !/(^|\.)encoder\./.test(name));
  return decoders.length > 0 ? decoders : usual;
}

/**
 * @param {string} place for messages
 * @param {string[]} names
 * @param {string | undefined} wanted
 * @param {string[]} [tables] those of the names that look like the table
 */
export function chooseTensor(place, names, wanted, tables = usualTables(names)) {
  const found = wanted === undefined ? tables : names.filter((name) => name === wanted);
  if (found.length === 1) return found[0];
  if (found.length > 1) {
    throw badFile(place, `has several tables; choose with the tensor option: ${listed(found)}`);
  }
  const likely = names.filter((name) => /emb|wte|lm_head|shared/.test(name));
  const missing =
    wanted === undefined
      ? 'of a usual name for input embeddings: pass every file of the model, or set the tensor option'
      : listed([wanted]);
  const present = listed(likely.length > 0 ? likely : names) || 'none at all';
  throw badFile(place, `has no tensor ${missing}. It has ${present}`);
}
