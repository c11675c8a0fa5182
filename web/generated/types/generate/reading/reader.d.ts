export class Reader {
    /**
     * @param {Model} model
     * @param {{ signal?: AbortSignal, promptLength?: number, isRepeatable?: boolean }} [options]
     *   `isRepeatable` makes the rows independent of what ran before, even if that is slower
     */
    constructor(model: Model, { signal, promptLength, isRepeatable }?: {
        signal?: AbortSignal;
        promptLength?: number;
        isRepeatable?: boolean;
    });
    get costs(): PassCosts;
    get maxRows(): number;
    /** Whether each further position in a pass makes the rows less accurate. */
    get losesAccuracy(): boolean;
    get rewindsFreely(): boolean;
    /** Why guesses cannot be read, if so. */
    get whyNoGuesses(): string | undefined;
    /**
     * How many texts of this length can keep their caches side by side.
     * @param {number} length
     */
    width(length: number): number;
    /** Whether the rows of the last call are still good. If so, they stay so for this task. */
    keepsRows(): boolean;
    /**
     * The rows for each request, or undefined if aborted or closed. A text that is left out loses
     * its cache.
     * @param {Request[]} requests
     * @param {OnPass} [onPass]
     * @returns {Promise<Row[][] | undefined>}
     */
    readAll(requests: Request[], onPass?: OnPass): Promise<Row[][] | undefined>;
    /** Ends any wait for the model. A pass that is under way keeps the model until it ends. */
    close(): void;
    #private;
}
export type OnPass = (pass: {
    read: number;
    reused: number;
    guesses: number[];
}) => void;
import { PassCosts } from './pass-costs.js';
import type { Request } from './text.js';
import type { Row } from '../../core/types.js';
import type { Model } from '../models/types.js';
