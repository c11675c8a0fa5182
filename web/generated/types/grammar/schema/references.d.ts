/** @type {(value: unknown) => value is Record<string, any>} */
export const isContainer: (value: unknown) => value is Record<string, any>;
/** @type {(path: string, key: string | number) => string} */
export const pathTo: (path: string, key: string | number) => string;
export class References {
    /** @param {any} root */
    constructor(root: any);
    /** Before draft 2019-09, a `$ref` stands for its whole schema. */
    standsAlone(schema: Record<string, any>): any;
    /**
     * @param {Place} from
     * @param {string} keyword `$ref`, `$dynamicRef` or `$recursiveRef`
     * @returns {Place}
     */
    resolve({ schema, path }: Place, keyword: string): Place;
    #private;
}
export type Place = {
    schema: any;
    path: string;
};
