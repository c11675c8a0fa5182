export class Table {
    /** @param {any} embeddings */
    constructor(embeddings: any);
    /** Of its sieve_embeddings in wasm memory. */
    address: number;
    /**
     * @param {number} tokenCount
     * @param {number} vocabSize
     */
    checkRows(tokenCount: number, vocabSize: number): void;
    /** @param {Engine} engine */
    install(engine: Engine): void;
    /**
     * Copies a row into wasm memory and returns its address, or 0 if the table has been detached.
     * @param {number} token
     * @param {Uint16Array} memory
     */
    read(token: number, memory: Uint16Array): number;
    #private;
}
import type { Engine } from './engine.js';
