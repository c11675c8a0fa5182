export function loadEmbeddings(source: Source | readonly Source[], options?: LoadOptions): Promise<import("./tensors.js").LoadedEmbeddings>;
export type Header = {
    tensors: Record<string, any>;
    dataStart: number;
};
import type { Source } from './loading.js';
import type { LoadOptions } from './loading.js';
