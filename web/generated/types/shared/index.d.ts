export { connect } from "./model-side.js";
export { createSharedSampler } from "./sampler-side.js";
export type Handle = import("./channel.js").Handle;
export type Connection = import("./model-side.js").Connection;
export type SharedSampler = import("./sampler-side.js").SharedSampler;
