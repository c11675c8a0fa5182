/**
 * @param {Settings} settings
 * @param {Dialect} dialect
 * @param {ChainContext} context
 * @returns {Record<string, any>} each stage, or false, by its key
 */
export function bansFrom(settings: Settings, dialect: Dialect, { tokenizer, endTokens }: ChainContext): Record<string, any>;
import type { Settings } from './settings.js';
import type { Dialect } from './dialects.js';
import type { ChainContext } from '../from.js';
