export class Odds {
    /**
     * @param {number} evidence
     * @param {boolean} wasRight
     */
    observe(evidence: number, wasRight: boolean): void;
    /**
     * The number of guesses that promises the most tokens for the time.
     * @param {number} evidence for the first guess; each right one adds to it
     * @param {number} most
     * @param {(guesses: number) => number} cost as a multiple of a pass with none
     */
    bestCount(evidence: number, most: number, cost: (guesses: number) => number): number;
    #private;
}
