/**
 * Those that no other overrides.
 * @template {{ rank: number }} T
 * @param {T[]} settings
 */
export function highest<T extends {
    rank: number;
}>(settings: T[]): T[];
/**
 * The value that the text holds as JSON, or else the text.
 * @param {string} text
 */
export function parsed(text: string): any;
export class RequestKeys {
    /**
     * @param {object[]} layers the model's defaults, and then each that overrides the last
     * @param {readonly string[]} [skipped] keys that the runtime reads, at the top or in `generation_config`
     */
    constructor(layers: object[], skipped?: readonly string[]);
    /** The names that have been looked for. */
    known: Set<any>;
    lastLayer: number;
    /** @type {Setting[]} */
    all: Setting[];
    /**
     * The setting that counts, among those that spell `key` in any way.
     * @param {string} key
     * @returns {Setting | undefined}
     */
    find(key: string): Setting | undefined;
    /**
     * Whether the user set it, and not only the model.
     * @param {string} key
     */
    isOwn(key: string): boolean;
    /**
     * Whether a key is there in just this spelling, which tells what tool wrote the settings.
     * @param {string} key
     */
    hasSpelling(key: string): boolean;
    /**
     * @template T
     * @param {string} key
     * @param {T} fallback its value when unset, and its type
     * @returns {T extends number ? number : T extends boolean ? boolean : T}
     */
    get<T>(key: string, fallback: T): T extends number ? number : T extends boolean ? boolean : T;
    /**
     * @template T
     * @param {string} key
     * @param {(path: string, value: any) => T} check throws a SieveError, or returns what to use
     * @returns {T | undefined}
     */
    checked<T>(key: string, check: (path: string, value: any) => T): T | undefined;
    /**
     * A list, which a form's text field holds as JSON, or as text between separators or on lines.
     * @param {string} key
     * @param {string | RegExp} separator
     * @param {any[]} fallback
     * @returns {any[]}
     */
    list(key: string, separator?: string | RegExp, fallback?: any[]): any[];
    /** @param {(setting: Setting) => boolean} isOverridden */
    discard(isOverridden: (setting: Setting) => boolean): void;
    /**
     * Notes a fault and goes on, so that one error can name them all.
     * @param {string} key
     * @param {string} fault
     * @returns {never[]} nothing, for a `flatMap`
     */
    refuse(key: string, fault: string): never[];
    /** The settings that nothing has looked for. */
    unread(): Setting[];
    /** Throws if there was a fault, or if a sampling key is switched on and was not read. */
    finish(): void;
    #private;
}
export function textOf(value: unknown): string;
export type Setting = {
    /**
     * Where it stands, for messages.
     */
    path: string;
    /**
     * As it is spelt there.
     */
    key: string;
    /**
     * The same for all its spellings.
     */
    name: string;
    value: any;
    layer: number;
    /**
     * A higher one overrides a lower.
     */
    rank: number;
    /**
     * Whether it is a model's default, and not the user's own wish.
     */
    isModels: boolean;
};
