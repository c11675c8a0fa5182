/**
 * A view of the target with some members replaced. The target itself does not change.
 * @param {any} target
 * @param {Record<string, any>} members
 * @returns {any}
 */
export function overlay(target: any, members: Record<string, any>): any;
export function originalOf(target: any): any;
