export * from "../embeddings/index.js";
