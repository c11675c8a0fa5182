export { cachedEmbeddings } from "../embeddings/cached.js";
export { loadMlcEmbeddings } from "../embeddings/mlc.js";
export { loadOnnxEmbeddings } from "../embeddings/onnx.js";
export { loadEmbeddings } from "../embeddings/safetensors.js";
export type CachedOptions = import("../embeddings/cached.js").CachedOptions;
export type LoadOptions = import("../embeddings/loading.js").LoadOptions;
export type Source = import("../embeddings/loading.js").Source;
export type LoadedEmbeddings = import("../embeddings/tensors.js").LoadedEmbeddings;
export type QuantizedEmbeddings = import("../core/table-rows.js").QuantizedEmbeddings;
