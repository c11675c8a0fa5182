import { describe } from 'node:test';
import * as library from '@huggingface/transformers';
import { testGenerateLoop } from './transformers-loop-cases.js';
import { testWrapper } from './transformers-wrapper-cases.js';

describe('Transformers.js 4', () => testGenerateLoop(library));
describe('withSampling in Transformers.js 4', () => testWrapper(library));
