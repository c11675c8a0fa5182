/**
 * @param {SourceSettings} settings
 * @param {number[]} tokens the text before the first guess
 * @returns {Source | undefined}
 */
export function sourceOf(settings: SourceSettings, tokens: number[]): Source | undefined;
/**
 * Follows a text token by token, and guesses how it goes on.
 */
export type Source = {
    /**
     * Prepares to guess, and says how many tokens speak
     * for the first guess; undefined if it has none.
     */
    evidence: () => number | undefined;
    guess: (count: number, tokens: number[]) => number[] | Promise<number[]>;
    accept: (token: number) => void;
    rewind: (length: number) => void;
    /**
     * Whether guesses that go unread cost nothing.
     */
    isFree: boolean;
    close?: (() => void) | undefined;
};
/**
 * Follows a text token by token, and guesses how it goes on.
 */
export type SourceSettings = {
    /**
     * A list is what the reply should resemble.
     */
    speculate: false | number[] | Guesser | Model;
    vocabulary: Vocabulary;
    tokenLimit: number;
    signal?: AbortSignal | undefined;
};
import type { Guesser } from '../types.js';
import type { Model } from '../models/types.js';
import type { Vocabulary } from '../../core/types.js';
