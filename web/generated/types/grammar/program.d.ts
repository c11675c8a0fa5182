export function programOf(root: Term): Uint32Array;
export type Rule = {
    body: Term | (() => Term);
    maxTicks: number;
    /**
     * of a `distinct`'s rule
     */
    caller?: Rule | undefined;
    /**
     * of the `distinct`s in it
     */
    except?: Set<string[]> | undefined;
    /**
     * the rule of each of their terms
     */
    distincts?: Map<Term, number> | undefined;
};
import type { Term } from './terms.js';
