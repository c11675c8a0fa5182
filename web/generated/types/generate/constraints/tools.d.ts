/**
 * @param {Model} model
 * @param {Vocabulary} vocabulary
 * @param {Record<string, any>} options
 * @returns {Tools | undefined} undefined if neither the request nor its chat has to do with tools
 */
export function toolsOf(model: Model, vocabulary: Vocabulary, options: Record<string, any>): Tools | undefined;
export type Tool = {
    name: string;
    description?: string;
    parameters: any;
};
export type CallTags = {
    start: number;
    end: number;
};
/**
 * What a chat template does with tools.
 */
export type Format = {
    showsTools: boolean;
    /**
     * those of earlier turns
     */
    showsCalls: boolean;
    /**
     * if the model writes a call as JSON between them
     */
    tags?: CallTags | undefined;
    /**
     * puts their text around a call
     */
    wrap?: ((json: string) => string) | undefined;
};
export type Tools = {
    callable: Tool[];
    /**
     * whether the reply must be a call
     */
    isDemanded: boolean;
    mayCallSeveral: boolean;
    /**
     * without them, a call is bare JSON and all of the answer
     */
    tags?: CallTags | undefined;
    /**
     * in place of the prompt's
     */
    messages?: Message[] | undefined;
    forTemplate?: object[] | undefined;
};
import type { Model } from '../models/types.js';
import type { Vocabulary } from '../../core/types.js';
import type { Message } from '../models/types.js';
