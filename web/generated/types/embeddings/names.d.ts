/** @param {string[]} names */
export function usualTables(names: string[]): string[];
/**
 * @param {string} place for messages
 * @param {string[]} names
 * @param {string | undefined} wanted
 * @param {string[]} [tables] those of the names that look like the table
 */
export function chooseTensor(place: string, names: string[], wanted: string | undefined, tables?: string[]): string;
export function listed(names: string[]): string;
