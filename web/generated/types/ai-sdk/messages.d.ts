/**
 * A grammar holds the reply to its schema, but only the prompt can say what the fields are for. The
 * SDK leaves that to the model's provider.
 * @param {LanguageModelV3CallOptions} call
 */
export function messagesOf({ prompt, responseFormat }: LanguageModelV3CallOptions): (import("../generate/models/types.js").Message & Record<string, unknown>)[];
import type { LanguageModelV3CallOptions } from '@ai-sdk/provider';
