/**
 * @param {Settings} settings
 * @param {Dialect} dialect
 * @param {ChainContext} context
 * @returns {[key: string, stage: any][]} in order, with a falsy stage where it is off
 */
export function methodsFrom(settings: Settings, dialect: Dialect, { tokenizer }: ChainContext): [key: string, stage: any][];
import type { Settings } from './settings.js';
import type { Dialect } from './dialects.js';
import type { ChainContext } from '../from.js';
