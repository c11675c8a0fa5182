export const THINKING_TAGS: string[][];
export const TOOL_CALL_TAGS: string[][];
export function isTag(text: string): boolean;
