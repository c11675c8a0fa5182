/**
 * @param {string} message
 * @returns {never}
 */
export function refuse(message: string): never;
/** Another tool's settings. It notes which are read, so that none is dropped in silence. */
export class Settings {
    /** @param {Record<string, any>} options */
    constructor(options: Record<string, any>);
    options: Record<string, any>;
    unread: Set<string>;
    /**
     * @template T
     * @param {string} key
     * @param {T} fallback its value when unset, and its type
     * @returns {T}
     */
    get<T>(key: string, fallback: T): T;
    /**
     * @param {string} key
     * @param {any[]} fallback
     */
    list(key: string, fallback?: any[]): any[];
    /**
     * The entries of an object, or a list of pairs.
     * @param {string} key
     * @returns {any[][]}
     */
    pairs(key: string): any[][];
    /**
     * The stage whose `parameter` is the value of `key`, or false if that is `off`.
     * @param {string} key
     * @param {string} type
     * @param {string} parameter
     * @param {number} off top-k and top-nσ are also off below 0
     * @param {object} rest other parameters
     * @returns {Record<string, any> | false}
     */
    stage(key: string, type: string, parameter: string, off: number, rest?: object, fallback?: number): Record<string, any> | false;
    /** The first sampling key that is switched on and was not read. */
    unhonoured(): string | undefined;
}
