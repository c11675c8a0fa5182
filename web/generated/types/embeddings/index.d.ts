export { cachedEmbeddings } from "./cached.js";
export { loadMlcEmbeddings } from "./mlc.js";
export { loadOnnxEmbeddings } from "./onnx.js";
export { loadEmbeddings } from "./safetensors.js";
export type CachedOptions = import("./cached.js").CachedOptions;
export type LoadOptions = import("./loading.js").LoadOptions;
export type Source = import("./loading.js").Source;
export type LoadedEmbeddings = import("./tensors.js").LoadedEmbeddings;
export type QuantizedEmbeddings = import("../core/table-rows.js").QuantizedEmbeddings;
