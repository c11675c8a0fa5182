import { fuzzDemo } from './fuzz-cases.js';

fuzzDemo(300);
