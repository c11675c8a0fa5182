/**
 * @param {Engine} engine
 * @param {Offer} offer
 */
export function saveState(engine: Engine, offer: Offer): Uint8Array<ArrayBuffer>;
/**
 * Returns the offer that was saved with the state.
 * @param {Engine} engine
 * @param {Uint8Array} bytes
 */
export function restoreState(engine: Engine, bytes: Uint8Array): Offer;
import type { Engine } from './engine.js';
import type { Offer } from './offer.js';
