// Where steps come from: the recorded rows that the tests use, the user, or a generated reply.
import recording from '../../../recorded/rows.json';
import vocabularyUrl from '../../../recorded/vocabulary.json?url';
import { Scene } from './scene.js';
import { showBytes, showText } from './token-text.js';

/** @import { OwnLogits } from '../input/logits.js' */
/** @import { Step } from './scene.js' */

/** @type {Record<string, string>} */
const rowUrls = import.meta.glob('../../../recorded/rows/*.f32', {
  query: '?url',
  import: 'default',
  eager: true,
});

export const { rows: recordedRows } = recording;

export const stepNames = recordedRows.map(({ name }) => name);

/** @param {string} url */
async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} gave HTTP ${response.status}`);
  return response;
}

/** A character for each byte. @type {string[]} */
const vocabulary = await (await download(vocabularyUrl)).json();

/** @param {number[]} ids */
const bytesOf = (ids) =>
  Uint8Array.from(ids.map((id) => vocabulary[id]).join(''), (byte) => byte.charCodeAt(0));

/** @param {number} id */
export const modelLabel = (id) => showBytes(bytesOf([id]));

/** @param {number[]} ids */
export const modelText = (ids) => new TextDecoder().decode(bytesOf(ids));

/**
 * @param {string} name
 * @returns {Promise<Step>}
 */
async function recordedStep(name) {
  const { file, message, text, promptIds, answer, geometry, contrast } =
    recordedRows[stepNames.indexOf(name)];
  const response = await download(rowUrls[`../../../recorded/${file}`]);
  const logits = new Float32Array(await response.arrayBuffer());
  return {
    logits,
    label: modelLabel,
    message,
    text,
    promptIds,
    answer: answer?.id,
    geometry,
    wasSought: contrast !== undefined,
  };
}

/** @param {string | OwnLogits | Step} source */
export async function loadScene(source) {
  if (typeof source === 'string') return Scene.of(await recordedStep(source));
  if ('label' in source) return Scene.of(source);
  const { logits, tokens } = source;
  return Scene.of({ logits, label: (id) => (tokens ? showText(tokens[id]) : `#${id}`) });
}
