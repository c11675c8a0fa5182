// The path that import maps name.
export * from '../embeddings/index.js';
