/** @type {Map<unknown, Format>} */
export const FORMATS: Map<unknown, Format>;
export type Format = {
    /**
     * every string that matches it whole has the format
     */
    pattern: string;
    /**
     * every string with the format has a match of this. It tells what surely
     * lacks the format, for `not` and `oneOf`
     */
    sign?: string | undefined;
    maxLength?: number | undefined;
    /**
     * the two patterns, once they have been read
     */
    read?: import("../regex/parse.js").Expression[] | undefined;
};
