export class CustomCalls {
    /**
     * Returns 0 if the function threw. The error waits here, so that the C code can return in order.
     * @param {Heap} heap
     * @param {any} stage
     * @param {number} step the address of a sieve_custom_step
     */
    apply(heap: Heap, { apply }: any, step: number): 0 | 1;
    takeError(): unknown;
    #private;
}
import type { Heap } from './heap.js';
