/**
 * Reads the input embeddings of a model that WebLLM or Transformers.js has loaded in this browser.
 * It downloads nothing, and a quantised table stays quantised.
 * @param {string | { model: string }} model The id that the runtime was given, the model's URL, or
 *   its record in WebLLM's `model_list`.
 * @param {CachedOptions} [options]
 */
export function cachedEmbeddings(model: string | {
    model: string;
}, options?: CachedOptions): Promise<import("../core/table-rows.js").QuantizedEmbeddings | import("./tensors.js").LoadedEmbeddings>;
export type CachedOptions = Omit<import("./loading.js").LoadOptions, "headers"> & Choice;
export type Choice = {
    /**
     * The end of its URL, such as 'model_q4.onnx', if several are cached.
     */
    file?: string | undefined;
    /**
     * Transformers.js's `env.cacheKey`, if the app has changed it.
     */
    cacheKey?: string | undefined;
};
