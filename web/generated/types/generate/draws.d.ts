export class Draws {
    /**
     * @param {Model} model
     * @param {Settings} settings
     * @param {ReplyText} text
     * @param {Stats} stats
     */
    constructor(model: Model, settings: Settings, text: ReplyText, stats: Stats);
    /** The prompt, then the reply. */
    tokens: number[];
    /** How many tokens of the reply can no longer be withdrawn. It never falls. */
    settled: number;
    /**
     * Adds a token, or replaces the last few with one, and returns it.
     * @param {Row} row
     * @param {Mask | undefined} allowed
     * @param {number | undefined} guess
     */
    draw(row: Row, allowed: Mask | undefined, guess: number | undefined): number;
    /**
     * Hands over the next tokens, up to `count` of them.
     * @param {number} count
     */
    take(count: number): {
        tokens: number[];
        logprobs?: undefined;
    } | {
        tokens: number[];
        logprobs: Logprobs[];
    };
    /** Leaves the sampler with just the tokens that were taken, unless it has been disposed. */
    forgetUntaken(): void;
    #private;
}
/**
 * One position of the reply, with all that drawing it again would need.
 */
export type Place = {
    row: Row;
    allowed: Mask | undefined;
    guess: number | undefined;
    /**
     * the sampler's state on reaching it
     */
    arrival: Uint8Array;
    /**
     * the state for its next draw, which has another stream after a rewind
     */
    state: Uint8Array;
    forbidden: number[];
    /**
     * whether banPhrases masks here, in place of going back
     */
    masked: boolean;
    logprobs: Logprobs | null;
};
import type { Row } from '../core/types.js';
import type { Mask } from './types.js';
import type { Logprobs } from '../core/types.js';
import type { Model } from './types.js';
import type { Settings } from './settings.js';
import type { ReplyText } from './reply-text.js';
import type { Stats } from './types.js';
