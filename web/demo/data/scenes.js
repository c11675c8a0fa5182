// Where steps come from: the recorded rows that the tests use, the user, or a generated reply.
import { range } from 'd3';
import { createVocabulary } from 'logit-sieve/text';
import recording from '../../../recorded/rows.json';
import vocabularyUrl from '../../../recorded/vocabulary.json?url';
import { loadedEmbeddings } from '../generate/embeddings.js';
import { rescalingOf } from '../input/logits.js';
import { MAX_LINKED_LOGITS } from '../state/link.js';
import { placeInReply, rowName } from '../state/names.js';
import { count, shorten } from '../ui/format.js';
import { Lexicon } from './lexicon.js';
import { END_TOKEN, VOCAB_SIZE } from './model.js';
import { Scene } from './scene.js';
import { showText } from './token-text.js';

/** @import { Reply } from '../generate/replies.js' */
/** @import { OwnLogits } from '../input/logits.js' */
/** @import { Shelf } from '../state/shelf.js' */
/** @import { Step } from './scene.js' */

/** @type {Record<string, string>} */
const rowUrls = import.meta.glob('../../../recorded/rows/*.f32', {
  query: '?url',
  import: 'default',
  eager: true,
});

export const { rows: recordedRows } = recording;

/** @param {string} url */
async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} gave HTTP ${response.status}`);
  return response;
}

/** A character for each byte. @type {string[]} */
const pieces = await (await download(vocabularyUrl)).json();

/** @param {string} piece */
function bytesOf(piece) {
  const bytes = new Uint8Array(piece.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = piece.charCodeAt(i);
  return bytes;
}

// This tokenizer's special tokens are its first 17.
export const modelVocabulary = createVocabulary(pieces.map(bytesOf), {
  endTokens: [END_TOKEN],
  controlTokens: range(17),
});
export const modelLexicon = new Lexicon(VOCAB_SIZE, modelVocabulary);

/**
 * Puts a row of the user's on the shelf.
 * @param {Shelf} shelf
 * @param {OwnLogits} row
 * @returns {string} its step
 */
export function keepRow(shelf, row) {
  const name = rowName(row);
  if (shelf.get(name)) return name;
  const { logits, tokens } = row;
  const first =
    tokens?.slice(0, 3).map(showText) ?? Array.from(logits.slice(0, 3), (x) => x.toFixed(1));
  const title = shorten(`${count(logits.length)} logits: ${first.join(', ')}`, 44);
  const entry = { name, title, time: Date.now() };
  shelf.put(name, logits.length <= MAX_LINKED_LOGITS ? { ...entry, row } : entry, { [name]: row });
  return name;
}

/** @type {(shelf: Shelf, step: string) => boolean} */
export function hasStep(shelf, step) {
  const place = placeInReply(step);
  if (place) return place.index < shelf.get(place.reply)?.tokens?.length;
  return step.startsWith('own:') ? !!shelf.get(step) : recordedRows.some((x) => x.name === step);
}

/**
 * @param {typeof recordedRows[number]} row
 * @returns {Promise<Step>}
 */
async function recordedStep({ file, message, text, promptIds, answer, geometry, contrast }) {
  const bytes = await (await download(rowUrls[`../../../recorded/${file}`])).arrayBuffer();
  if (bytes.byteLength !== 4 * VOCAB_SIZE)
    throw new Error(`the server sent something else for ${file}`);
  return {
    ...{ logits: new Float32Array(bytes), lexicon: modelLexicon, message, text, promptIds },
    ...{ answer: answer?.id, geometry, wasSought: contrast !== undefined },
  };
}

/** @type {(shelf: Shelf, name: string) => Promise<Step>} */
async function shelvedStep(shelf, name) {
  const place = placeInReply(name);
  /** @type {Reply | undefined} */
  const reply = place && shelf.get(place.reply);
  const stored = await shelf.bulk((place && reply?.tokens[place.index].step) ?? name);
  if (!stored) throw new Error('this browser no longer holds its logits');
  const { logits, tokens } = stored;
  if (!place || !reply) {
    const lexicon = new Lexicon(logits.length, tokens && createVocabulary(tokens));
    return { logits, lexicon, note: rescalingOf(stored) };
  }
  const replyIds = reply.tokens.slice(0, place.index).map(({ id }) => id);
  return {
    ...{ logits, lexicon: modelLexicon, promptIds: reply.promptIds, replyIds },
    message: reply.recipe.prompt,
    text: modelLexicon.text(replyIds),
    embeddings: loadedEmbeddings(),
  };
}

/** @type {(shelf: Shelf, name: string) => Promise<Scene>} */
export async function loadScene(shelf, name) {
  const recorded = recordedRows.find((row) => row.name === name);
  return Scene.of(await (recorded ? recordedStep(recorded) : shelvedStep(shelf, name)));
}
