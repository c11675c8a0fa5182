// What `filter` or `process` leaves for `commit`. Other forks use the workspace in between, so each
// sampler keeps a copy.
import * as abi from '../generated/abi.js';

/** @import { Engine } from './engine.js' */

/**
 * A sieve_offer.
 * @typedef {{ ids: Uint32Array, feedback: Float64Array, tryToken: number, tryLow: number,
 *   tryHigh: number }} Offer
 */

/** @type {Offer} */
export const NO_OFFER = {
  ids: new Uint32Array(),
  feedback: new Float64Array(),
  tryToken: abi.NO_TOKEN,
  tryLow: 0,
  tryHigh: 1,
};

/**
 * @param {Engine} engine
 * @param {number} address
 * @returns {Offer}
 */
export function readOffer(engine, address) {
  const count = engine.word(address + abi.OFFER_COUNT);
  return {
    ids: engine.wordsAt(engine.word(address + abi.OFFER_IDS), count).slice(),
    feedback: engine.doublesAt(engine.word(address + abi.OFFER_FEEDBACK), count).slice(),
    tryToken: engine.word(address + abi.OFFER_TRY_TOKEN),
    tryLow: engine.double(address + abi.OFFER_TRY_LOW),
    tryHigh: engine.double(address + abi.OFFER_TRY_HIGH),
  };
}

/** @param {Offer} offer */
export const offerSize = ({ ids, feedback }) =>
  abi.OFFER_SIZE + feedback.byteLength + ids.byteLength;

/**
 * @param {Engine} engine
 * @param {Offer} offer
 * @param {number} address with room for `offerSize`
 */
export function writeOffer({ words, doubles }, offer, address) {
  const feedback = address + abi.OFFER_SIZE;
  const ids = feedback + offer.feedback.byteLength;
  doubles.set(offer.feedback, feedback / 8);
  words.set(offer.ids, ids / 4);
  words[(address + abi.OFFER_COUNT) / 4] = offer.ids.length;
  words[(address + abi.OFFER_IDS) / 4] = ids;
  words[(address + abi.OFFER_FEEDBACK) / 4] = feedback;
  words[(address + abi.OFFER_TRY_TOKEN) / 4] = offer.tryToken;
  doubles[(address + abi.OFFER_TRY_LOW) / 8] = offer.tryLow;
  doubles[(address + abi.OFFER_TRY_HIGH) / 8] = offer.tryHigh;
  return address;
}

/**
 * The part that concerns one token, which is small enough for `engine.out`.
 * @param {Offer} offer
 * @param {number} token
 * @returns {Offer}
 */
export function offerOfToken(offer, token) {
  const index = offer.ids.indexOf(token);
  const [from, to] = index < 0 ? [0, 0] : [index, index + 1];
  return {
    ...offer,
    ids: offer.ids.subarray(from, to),
    feedback: offer.feedback.subarray(from, to),
  };
}
