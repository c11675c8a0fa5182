export { createProcessor } from "./webllm/processor.js";
export type BeginOptions = import("./webllm/processor.js").BeginOptions;
export type Processor = import("./webllm/processor.js").Processor;
export type TokenLogprobs = import("./webllm/processor.js").TokenLogprobs;
export type RemoteProcessor = import("./webllm/worker.js").RemoteProcessor;
export { attachProcessor, connectProcessor } from "./webllm/worker.js";
