/**
 * The chain that another tool would run for these settings, with that tool's defaults and order.
 * Keys that do not describe the chain are ignored. One error names all that cannot be honoured.
 * @param {object} options a request body, a generation config, a preset or GGUF metadata
 * @param {'openai' | 'transformers' | 'llama.cpp'} dialect
 * @param {ChainContext} [context]
 * @returns {import('../core/types.js').Stage[]}
 */
export function chainFrom(options: object, dialect: "openai" | "transformers" | "llama.cpp", context?: ChainContext): import("../core/types.js").Stage[];
/**
 * What the settings may need to know about the model.
 */
export type ChainContext = {
    /**
     * For biases given as text.
     */
    tokenizer?: import("./dry-breakers.js").Tokenizer | undefined;
    /**
     * For `min_tokens`, and bans that name or spare them.
     */
    endTokens?: readonly number[] | undefined;
};
