/** @import { Vocabulary } from '../core/types.js' */
/** @import { Engine, Position, Reply } from './engine.js' */
/** One reply's way through a grammar. It holds no wasm memory, so there is nothing to dispose of. */
export class Matcher {
    /**
     * Use `grammar.matcher()`.
     * @param {Engine} engine
     * @param {Vocabulary} vocabulary
     * @param {Reply} reply
     * @param {Position} position
     */
    constructor(engine: Engine, vocabulary: Vocabulary, reply: Reply, position: Position);
    /** How many tokens have been accepted. */
    get length(): number;
    /** The text so far is a whole match. */
    get isComplete(): boolean;
    /** An end token has been accepted. Only end tokens may follow. */
    get isEnded(): boolean;
    /** When one of the accepted tokens was chosen, `maxTokens` had ruled out some other. */
    get wasLimited(): boolean;
    /**
     * A bit for each token that may come next, as `sampler.sample` takes them. The array is this
     * matcher's own, and the next call writes it again.
     * @returns {Uint32Array}
     */
    allowed(): Uint32Array;
    /**
     * Whether `allowed()` has this token, for much less work.
     * @param {number | bigint} token
     */
    allows(token: number | bigint): boolean;
    /** @param {number | bigint} token one that is allowed */
    accept(token: number | bigint): void;
    /** @param {number} length how many of the accepted tokens to keep */
    rewind(length: number): void;
    clone(): Matcher;
    /** The text that must come next, up to 4,096 bytes of it. It is empty inside a character. */
    forcedText(): string;
    #private;
}
import type { Engine } from './engine.js';
import type { Vocabulary } from '../core/types.js';
import type { Reply } from './engine.js';
import type { Position } from './engine.js';
