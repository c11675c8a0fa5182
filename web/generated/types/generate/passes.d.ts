export class Passes {
    /** @param {Job} job */
    constructor(job: Job);
    /** How many replies to run side by side. */
    get width(): number;
    /**
     * Draws a token for each reply.
     * @param {Reply[]} replies
     * @returns {Promise<boolean>} false if aborted first
     */
    advance(replies: Reply[]): Promise<boolean>;
    close(): void;
    #private;
}
import type { Reply } from './reply.js';
import type { Job } from './job.js';
