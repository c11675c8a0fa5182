/**
 * @typedef {object} Dialect
 * @property {string[]} order
 * @property {Record<string, number>} defaults Those that are not "off".
 * @property {{ window: number, scope?: string }} reach Of the penalties.
 * @property {boolean} [isLlama]
 * @property {boolean} [isTransformers]
 */
/** The stages that edit logits. They apply to a greedy choice too. */
export const EDITS: string[];
/** @type {Record<string, Dialect>} */
export const DIALECTS: Record<string, Dialect>;
export type Dialect = {
    order: string[];
    /**
     * Those that are not "off".
     */
    defaults: Record<string, number>;
    /**
     * Of the penalties.
     */
    reach: {
        window: number;
        scope?: string;
    };
    isLlama?: boolean | undefined;
    isTransformers?: boolean | undefined;
};
