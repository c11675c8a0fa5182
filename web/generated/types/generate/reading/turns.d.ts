/**
 * @typedef {object} Pause
 * @property {number} until the time at which the turn may be taken away
 * @property {ReturnType<typeof setTimeout>} [timer]
 */
/** @template Who */
export class Turns<Who> {
    /**
     * @param {number} capacity
     * @param {(who: Who) => void} [onEnd] called when a turn ends, for any reason
     */
    constructor(capacity: number, onEnd?: (who: Who) => void);
    /**
     * Takes a turn or goes on with one, if that needs no wait.
     * @param {Who} who
     */
    tryTake(who: Who): boolean;
    /**
     * @param {Who} who
     * @returns {Promise<boolean>} false if it was released while it waited
     */
    take(who: Who): Promise<boolean>;
    /**
     * Lets the turn go to another, unless it is taken again within `ms`.
     * @param {Who} who
     * @param {number} ms
     */
    pause(who: Who, ms: number): void;
    /**
     * Ends a turn, or the wait for one.
     * @param {Who} who
     */
    release(who: Who): void;
    #private;
}
export type Pause = {
    /**
     * the time at which the turn may be taken away
     */
    until: number;
    timer?: number | undefined;
};
