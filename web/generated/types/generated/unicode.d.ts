export const UNICODE: Int32Array<ArrayBuffer>;
