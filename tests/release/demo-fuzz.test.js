import { fuzzDemo } from '../demo/fuzz-cases.js';

fuzzDemo(30_000);
