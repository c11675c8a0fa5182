/**
 * @param {Folder} folder
 * @param {Loading} loading
 * @returns {Promise<LoadedEmbeddings | QuantizedEmbeddings>}
 */
export function readOnnx(folder: Folder, { tensor: wanted, readTable }: Loading): Promise<LoadedEmbeddings | QuantizedEmbeddings>;
export function loadOnnxEmbeddings(source: Source | readonly Source[], options?: LoadOptions): Promise<QuantizedEmbeddings | LoadedEmbeddings>;
/**
 * A tensor of a known type.
 */
export type Stored = {
    /**
     * for messages
     */
    label: string;
    dims: number[];
    /**
     * of its values
     */
    count: number;
    /**
     * of each value
     */
    bits: number;
    float?: Dtype | undefined;
    /**
     * for integers
     */
    signed?: boolean | undefined;
    bytes: (read?: Loading["readTable"]) => Promise<Uint8Array>;
};
import type { Folder } from './loading.js';
import type { Loading } from './loading.js';
import type { LoadedEmbeddings } from './tensors.js';
import type { QuantizedEmbeddings } from '../core/table-rows.js';
import type { Source } from './loading.js';
import type { LoadOptions } from './loading.js';
import type { Dtype } from '../core/types.js';
