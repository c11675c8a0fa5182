/**
 * The chain that another tool would run for these settings, with that tool's defaults and order.
 * Keys that do not describe the chain are ignored. One error names all that cannot be honoured.
 * @param {object} options a request body, a generation config, a preset or GGUF metadata
 * @param {keyof typeof DIALECTS} dialect
 * @param {import('./chain.js').ChainContext} [context]
 * @returns {import('../core/types.js').Stage[]}
 */
export function chainFrom(options: object, dialect: keyof typeof DIALECTS, context?: import("./chain.js").ChainContext): import("../core/types.js").Stage[];
import { DIALECTS } from './dialects.js';
