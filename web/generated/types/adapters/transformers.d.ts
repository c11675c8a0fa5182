export { withSampling } from "./transformers/with-sampling.js";
export type CallOptions = import("./transformers/types.js").CallOptions;
export type MaskRequest = import("./transformers/types.js").MaskRequest;
export type Step = import("./transformers/types.js").Step;
export type WrapperOptions = import("./transformers/types.js").WrapperOptions;
export type WithSampling<Target> = import("./transformers/types.js").WithSampling<Target>;
