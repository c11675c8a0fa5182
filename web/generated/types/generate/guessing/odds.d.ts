/**
 * The number of guesses that promises the most tokens for the time.
 * @param {number[]} rates each guess's chance, if those before it are right
 * @param {(guesses: number) => number} cost as a multiple of a pass with none
 */
export function bestCount(rates: number[], cost: (guesses: number) => number): number;
export class Odds {
    /** @param {number} evidence */
    rate(evidence: number): number;
    /**
     * @param {number} evidence
     * @param {boolean} wasRight
     */
    observe(evidence: number, wasRight: boolean): void;
    #private;
}
