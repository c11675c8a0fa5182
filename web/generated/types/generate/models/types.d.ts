/**
 * One text that a model has read, with its cache.
 */
export type Sequence = {
    /**
     *   Appends tokens, and returns a row of logits for each of the last `count`. Unless the model has
     *   `fork`, the rows need only last until the next call.
     */
    read: (tokens: number[], count: number) => Promise<readonly Row[]> | readonly Row[];
    /**
     * Forgets all but the first `length` tokens.
     */
    rewind?: ((length: number) => unknown) | undefined;
    /**
     * What it holds now, so that a later call can reuse it.
     */
    tokens?: readonly number[] | undefined;
    /**
     * Where each pass that made its cache ended, up to the
     * first that was cut short or was part of a batch.
     */
    passEnds?: readonly number[] | undefined;
    /**
     * A copy that goes its own way.
     */
    fork?: (() => Sequence) | undefined;
    /**
     * Frees the cache.
     */
    dispose?: (() => void) | undefined;
};
/**
 * One text that a model has read, with its cache.
 */
export type BatchRead = {
    sequence: Sequence;
    tokens: number[];
    count: number;
};
/**
 * One text that a model has read, with its cache.
 */
export type Message = {
    role: string;
    content: unknown;
    tool_calls?: readonly unknown[];
};
/**
 * One text that a model has read, with its cache.
 */
export type EncodeOptions = {
    /**
     * Further arguments of the chat template.
     */
    template?: Record<string, unknown> | undefined;
    /**
     * For the chat template.
     */
    tools?: readonly object[] | undefined;
    /**
     * False for a piece of a text, which gets no BOS token.
     */
    specialTokens?: boolean | undefined;
};
/**
 * One text that a model has read, with its cache.
 */
export type ModelMembers = {
    /**
     * Does a `read`
     * on each of several sequences, which are the model or its forks.
     */
    readBatch?: ((reads: BatchRead[]) => Promise<readonly (readonly Row[])[]>) | undefined;
    /**
     * For a sequence of that length.
     */
    cacheBytes?: ((length: number) => number | undefined) | undefined;
    /**
     * Awaited before a loop's first pass.
     */
    prepare?: (() => Promise<void>) | undefined;
    endTokens?: Tokens | undefined;
    vocabulary?: Vocabulary | undefined;
    /**
     * Its generation config.
     */
    defaults?: Record<string, any> | undefined;
    /**
     * The most tokens that the prompt and the reply may have.
     */
    contextLength?: number | undefined;
    /**
     * For LongRoPE: a longer text has other rotary frequencies
     * from its start, so its first pass must reach past this length.
     */
    shortContextLength?: number | undefined;
    /**
     * The greatest `count` that it can serve.
     */
    maxRows?: number | undefined;
    /**
     * Its rows depend on which other positions share their pass.
     */
    mixesPositions?: boolean | undefined;
    /**
     * They do so only by rounding, which costs no accuracy.
     */
    mixesByRounding?: boolean | undefined;
    /**
     * Going back into a pass never means reading that pass again.
     */
    rewindsFreely?: boolean | undefined;
    /**
     * For rows that are a Uint16Array of raw bits.
     */
    dtype?: Dtype | undefined;
    encode?: ((prompt: string | readonly Message[], options?: EncodeOptions) => Tokens) | undefined;
    /**
     * The source of the template that `encode` applies.
     */
    chatTemplate?: string | undefined;
    /**
     * Its tokenizer puts a space before a text's first word.
     */
    addsLeadingSpace?: boolean | undefined;
};
/**
 * One text that a model has read, with its cache.
 */
export type Model = Sequence & ModelMembers;
/**
 * One text that a model has read, with its cache.
 */
export type BuiltInSequence = {
    read: (tokens: number[], count: number) => Promise<Row[]>;
    rewind: (length: number) => Promise<void>;
    tokens: readonly number[];
    passEnds: readonly number[];
    fork: () => BuiltInSequence;
    /**
     * Frees the cache. The runtime's own model stays loaded.
     */
    dispose: () => void;
};
/**
 * One text that a model has read, with its cache.
 */
export type BuiltInMembers = {
    readBatch: (reads: BatchRead[]) => Promise<Row[][]>;
    /**
     * Sets `mixesPositions`.
     */
    prepare: () => Promise<void>;
    endTokens: number[];
};
/**
 * One text that a model has read, with its cache.
 */
export type ReadyModel = BuiltInSequence & BuiltInMembers & ModelMembers;
import type { Row } from '../../core/types.js';
import type { Tokens } from '../../core/types.js';
import type { Vocabulary } from '../../core/types.js';
import type { Dtype } from '../../core/types.js';
