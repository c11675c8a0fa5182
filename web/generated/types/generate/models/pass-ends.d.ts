/**
 * How a text was split into passes, from its start to the first pass that is no longer whole. On a
 * model that mixes positions, two caches of a text agree only as far as their splits do.
 */
export class PassEnds {
    /** @type {number[]} */
    ends: number[];
    /**
     * @param {number} start
     * @param {number} end
     */
    add(start: number, end: number): void;
    /** @param {number} length */
    cut(length: number): void;
    clone(): PassEnds & {
        ends: number[];
    };
}
