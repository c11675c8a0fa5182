/**
 * The chain that another tool would run for these settings, with that tool's defaults and order.
 * Keys that do not describe the chain are ignored; a sampling key with no stage is an error.
 * @param {object} options a request body, a generation_config.json or server parameters
 * @param {'openai' | 'transformers' | 'llama.cpp'} dialect
 * @param {{ tokenizer?: import('./dry-breakers.js').Tokenizer }} [context] for settings given as text
 * @returns {import('../core/types.js').Stage[]}
 */
export function chainFrom(options: object, dialect: "openai" | "transformers" | "llama.cpp", context?: {
    tokenizer?: import("./dry-breakers.js").Tokenizer;
}): import("../core/types.js").Stage[];
