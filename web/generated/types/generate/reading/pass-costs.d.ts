/** The last few measurements of one thing. */
export class Samples {
    /** @type {number | undefined} */
    median: number | undefined;
    /** @param {number} value */
    add(value: number): void;
    #private;
}
export class PassCosts {
    /** The time of a pass over one position, if one has been timed. */
    get singleMs(): number | undefined;
    /**
     * @param {number} positions
     * @param {number} ms
     */
    observe(positions: number, ms: number): void;
    /**
     * As a multiple of a single pass.
     * @param {number} positions
     */
    of(positions: number): number;
    #private;
}
