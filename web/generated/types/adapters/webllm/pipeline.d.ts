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
 * How many tokens WebLLM will draw before it cuts the reply off, once it has read the prompt.
 * @param {Pipeline} pipeline
 * @param {ChatConfig} config
 * @param {number} maxTokens
 */
export function roomIn({ outputIds, filledKVCacheLength }: Pipeline, config: ChatConfig, maxTokens: number): number;
/**
 * Whether WebLLM's text will lack a space that opens the reply, as SentencePiece's does.
 * @param {Pipeline} pipeline
 * @param {import('../../core/types.js').Vocabulary} vocabulary
 */
export function dropsLeadingSpace({ outputIds, tokenizer }: Pipeline, vocabulary: import("../../core/types.js").Vocabulary): boolean;
/**
 * Edits the text that WebLLM gives out, in a stream and at the end.
 * @param {Pipeline} pipeline
 * @param {(message: string) => string} edit
 */
export function editMessages(pipeline: Pipeline, edit: (message: string) => string): void;
/**
 * Runs one of WebLLM's steps with our draw as its logit processor, after any of the app's own.
 * @param {Pipeline} pipeline
 * @param {{ force(logits: Float32Array): Float32Array, settle(token: number): void }} choice
 * @param {() => Promise<void>} step
 */
export function hookStep(pipeline: Pipeline, choice: {
    force(logits: Float32Array): Float32Array;
    settle(token: number): void;
}, step: () => Promise<void>): Promise<void>;
export type LogitProcessor = Pick<Processor, "processLogits" | "processSampledToken" | "resetState">;
export type Pipeline = {
    tokenizer: {
        encode(text: string): Int32Array;
        decode(ids: Int32Array): string;
        getVocabSize(): number;
        idToToken(id: number): string;
    };
    logitProcessor?: LogitProcessor | undefined;
    /**
     * Set for a model that has a manifest.
     */
    artifact?: object | undefined;
    getConversationObject: () => any;
    /**
     * The reply so far.
     */
    getMessage: () => string;
    stopped: () => boolean;
    triggerStop: () => void;
    /**
     * The reply's tokens, which may begin with some of the template's.
     */
    outputIds: number[];
    stopTokens: number[];
    stopStr: string[];
    filledKVCacheLength: number;
};
export type ChatConfig = {
    vocab_size: number;
    active_vocab_size?: number;
    context_window_size?: number;
    tokenizer_files: string[];
};
import { Processor } from './processor.js';
