/** @type {number} */
export const memoryFlagsOffset: number;
/** @type {number} */
export const localsOffset: number;
/** @type {string} */
export const text: string;
