export class ReplyText {
    /** @param {Settings} settings */
    constructor(settings: Settings);
    /** @param {number} token */
    push(token: number): void;
    /**
     * Removes the tokens from `position` on, and returns their text.
     * @param {number} position
     */
    withdraw(position: number): string;
    /**
     * The position of the token in which the last `characters` begin; with none, the next position.
     * @param {number} characters
     */
    positionBefore(characters: number): number;
    /** Whether the last token completed a stop string. The text then ends before the earliest. */
    endsInStop(): boolean;
    /**
     * How many more tokens are final, given that only the first `settled` cannot be withdrawn.
     * @param {number} settled
     */
    finalTokens(settled: number): number;
    /**
     * The text of the next `count` tokens.
     * @param {number} count
     */
    take(count: number): string;
    /** The text that is left, without a stop string or an unfinished character. */
    takeRest(): string;
    #private;
}
import type { Settings } from './settings.js';
