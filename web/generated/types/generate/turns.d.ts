export class Turns {
    /**
     * Takes the turn, if nobody else has it.
     * @param {object} who
     */
    tryTake(who: object): boolean;
    /**
     * @param {object} who
     * @param {AbortSignal} [signal]
     * @returns {Promise<boolean>} false if aborted first
     */
    take(who: object, signal?: AbortSignal): Promise<boolean>;
    /**
     * Gives the turn up unless it is taken again soon.
     * @param {object} who
     */
    pause(who: object): void;
    /** @param {object} who */
    release(who: object): void;
    #private;
}
