/**
 * The tokens that the model can emit. The rest of its row is padding.
 * @param {Pipeline} pipeline
 * @param {ChatConfig} config
 */
export function vocabularyOf(pipeline: Pipeline, config: ChatConfig): import("../../core/types.js").Vocabulary;
/**
 * The text tokens of the whole conversation, even where WebLLM reads only its last round. It is
 * whole only once WebLLM has begun the reply.
 * @param {Pipeline} pipeline
 * @param {ChatConfig} config
 * @returns {number[]}
 */
export function promptOf(pipeline: Pipeline, config: ChatConfig): number[];
/**
 * Runs one of WebLLM's steps with our draw as its logit processor, after any of the app's own.
 * @param {Pipeline} pipeline
 * @param {Pick<import('./draws.js').Draws, 'force' | 'settle'>} draws
 * @param {() => Promise<void>} step
 */
export function hookStep(pipeline: Pipeline, draws: Pick<import("./draws.js").Draws, "force" | "settle">, step: () => Promise<void>): Promise<void>;
/** @type {(pipeline: Pipeline) => number[]} */
export const endTokensOf: (pipeline: Pipeline) => number[];
export type LogitProcessor = Pick<Processor, "processLogits" | "processSampledToken" | "resetState">;
export type Pipeline = {
    tokenizer: {
        encode(text: string): Int32Array;
        getVocabSize(): number;
        idToToken(id: number): string;
    };
    logitProcessor?: LogitProcessor | undefined;
    /**
     * Set for a model that has a manifest.
     */
    artifact?: object | undefined;
    getConversationObject: () => any;
};
export type ChatConfig = import("./types.js").Settings & {
    vocab_size: number;
    active_vocab_size?: number;
    context_window_size?: number;
    tokenizer_files: string[];
};
import { Processor } from './processor.js';
