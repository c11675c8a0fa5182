/**
 * @param {Folder} folder
 * @param {Loading} loading
 * @returns {Promise<LoadedEmbeddings | QuantizedEmbeddings>}
 */
export function readMlc({ file, beside }: Folder, { tensor, readTable }: Loading): Promise<LoadedEmbeddings | QuantizedEmbeddings>;
export function loadMlcEmbeddings(source: Source | readonly Source[], options?: LoadOptions): Promise<QuantizedEmbeddings | LoadedEmbeddings>;
/**
 * A tensor's record as the index has it, unchecked.
 */
export type Entry = {
    name: string;
    shape: any;
    dtype: any;
    format: any;
    byteOffset: any;
    nbytes: any;
    shard: unknown;
    /**
     * for messages
     */
    label: string;
};
import type { Folder } from './loading.js';
import type { Loading } from './loading.js';
import type { LoadedEmbeddings } from './tensors.js';
import type { QuantizedEmbeddings } from '../core/table-rows.js';
import type { Source } from './loading.js';
import type { LoadOptions } from './loading.js';
