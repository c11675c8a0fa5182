/**
 * @param {Engine} engine
 * @param {number} address
 * @returns {Offer}
 */
export function readOffer(engine: Engine, address: number): Offer;
/**
 * @param {Engine} engine
 * @param {Offer} offer
 * @param {number} address with room for `offerSize`
 */
export function writeOffer({ words, doubles }: Engine, offer: Offer, address: number): number;
/**
 * The part that concerns one token, which is small enough for `engine.out`.
 * @param {Offer} offer
 * @param {number} token
 * @returns {Offer}
 */
export function offerOfToken(offer: Offer, token: number): Offer;
/** @import { Engine } from './engine.js' */
/**
 * A sieve_offer.
 * @typedef {{ ids: Uint32Array, feedback: Float64Array, tryToken: number, tryLow: number,
 *   tryHigh: number }} Offer
 */
/** @type {Offer} */
export const NO_OFFER: Offer;
export function offerSize({ ids, feedback }: Offer): number;
/**
 * A sieve_offer.
 */
export type Offer = {
    ids: Uint32Array;
    feedback: Float64Array;
    tryToken: number;
    tryLow: number;
    tryHigh: number;
};
import type { Engine } from './engine.js';
