/**
 * The value that the text holds as JSON, or else the text.
 * @param {string} text
 */
export function parsed(text: string): any;
/** Another tool's settings. It notes which are read, so that none is dropped in silence. */
export class Settings {
    /** @param {object} options */
    constructor(options: object);
    all: Setting[];
    unread: Set<Setting>;
    /** @type {Set<string>} */
    problems: Set<string>;
    /**
     * The setting that counts, among those that spell `key` in any way.
     * @param {string} key
     * @returns {Setting | undefined}
     */
    find(key: string): Setting | undefined;
    /**
     * @template T
     * @param {string} key
     * @param {T} fallback its value when unset, and its type
     * @returns {T}
     */
    get<T>(key: string, fallback: T): T;
    /**
     * A list, which a form's text field holds as JSON or as text between separators.
     * @param {string} key
     * @param {string | RegExp} separator
     * @param {any[]} fallback
     * @returns {any[]}
     */
    list(key: string, separator?: string | RegExp, fallback?: any[]): any[];
    /**
     * Notes a fault and goes on, so that one error can name them all.
     * @param {string} key
     * @param {string} fault
     * @returns {never[]} nothing, for a `flatMap`
     */
    refuse(key: string, fault: string): never[];
    /** The sampling keys that are switched on and were not read. */
    unhonoured(): string[];
}
export type Setting = {
    /**
     * Where it stands, for messages.
     */
    path: string;
    /**
     * As it is spelt there.
     */
    key: string;
    name: string;
    value: any;
    /**
     * A higher one overrides a lower.
     */
    rank: number;
};
