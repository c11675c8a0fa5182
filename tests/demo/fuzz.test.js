import { fuzzDemo } from '../support/demo-fuzz.js';

fuzzDemo(300);
