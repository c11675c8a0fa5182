/**
 * @param {Settings} settings
 * @returns {Source | undefined}
 */
export function sourceOf(settings: Settings): Source | undefined;
export type Source = {
    /**
     * Prepares to guess what follows, and
     * says how many tokens speak for its first guess; undefined if it has none.
     */
    evidence: (tokens: number[]) => number | undefined;
    guess: (tokens: number[], count: number) => number[] | Promise<number[]>;
    /**
     * Called after each draw.
     */
    observe: (wasRight: boolean) => void;
    /**
     * Whether guesses that go unread cost nothing.
     */
    isFree: boolean;
    close?: (() => void) | undefined;
};
import type { Settings } from './settings.js';
