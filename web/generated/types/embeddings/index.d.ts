/**
 * Loads a model's input embeddings, in the file's own dtype, for `createSampler({ embeddings })`.
 * Any number of samplers can share the result.
 * @param {Source | readonly Source[]} source A safetensors file, the URL of a
 *   model.safetensors.index.json, or an array of shards.
 * @param {LoadOptions} [options]
 * @returns {Promise<LoadedEmbeddings>}
 */
export function loadEmbeddings(source: Source | readonly Source[], options?: LoadOptions): Promise<LoadedEmbeddings>;
export type Source = string | URL | Blob | ArrayBufferLike | ArrayBufferView;
export type LoadOptions = {
    /**
     * Its name. By default the usual names of input embeddings are tried.
     */
    tensor?: string | undefined;
    /**
     * In bytes of the table.
     */
    onProgress?: ((progress: {
        loaded: number;
        total: number;
    }) => void) | undefined;
    /**
     * Rejects with the signal's reason, as fetch does.
     */
    signal?: AbortSignal | undefined;
    /**
     * For each request, such as Authorization.
     */
    headers?: HeadersInit | undefined;
};
export type LoadedEmbeddings = {
    dim: number;
    data: Float32Array;
    dtype: "f32";
} | {
    dim: number;
    data: Uint16Array;
    dtype: "f16" | "bf16";
};
