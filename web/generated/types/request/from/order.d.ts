/**
 * @param {Settings} settings
 * @param {Dialect} dialect
 * @returns {string[]} the stages' keys
 */
export function orderFrom(settings: Settings, { order, isLlama }: Dialect): string[];
import type { Settings } from './settings.js';
import type { Dialect } from './dialects.js';
