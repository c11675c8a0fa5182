/** A `Source` of guessers.js. */
export class Lookup {
    /**
     * @param {number[]} expected what the reply should resemble
     * @param {number[]} prompt
     * @param {number} trust the evidence that the reply will begin as expected
     */
    constructor(expected: number[], prompt: number[], trust: number);
    isFree: boolean;
    /** @param {number} length */
    rewind(length: number): void;
    /** @param {number} token */
    accept(token: number): void;
    evidence(): number | undefined;
    /** @param {number} count */
    guess(count: number): number[];
    #private;
}
