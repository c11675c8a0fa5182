/**
 * A copy of the sampling keys in a request or in the wrapper's options, with ours checked.
 * @param {any} request
 * @returns {Settings}
 */
export function readSettings(request: any): Settings;
/**
 * One set of settings. A later layer's key replaces an earlier one's, and so does a stage of its chain.
 * @param {Settings[]} layers the last of which is the request's
 * @returns {Settings}
 */
export function mergeSettings(layers: Settings[]): Settings;
/** @import { Chain } from '../../core/types.js' */
/** @import { Settings } from './types.js' */
/** The keys of the type `Settings`. A request may have any other that `chainFrom` reads. */
export const SETTING_KEYS: string[];
import type { Settings } from './types.js';
