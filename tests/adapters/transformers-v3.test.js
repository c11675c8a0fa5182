import { describe } from 'node:test';
import * as library from 'transformers-v3';
import { testGenerateLoop } from './transformers-loop-cases.js';
import { testWrapper } from './transformers-wrapper-cases.js';

describe('Transformers.js 3', () => testGenerateLoop(library));
describe('withSampling in Transformers.js 3', () => testWrapper(library));
