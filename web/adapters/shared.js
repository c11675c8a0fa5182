// The path that import maps name.
export * from '../shared/index.js';
