import { describe } from 'node:test';
import * as library from 'transformers-v3';
import { testGenerateLoop } from '../support/transformers-loop-cases.js';

describe('Transformers.js 3', () => testGenerateLoop(library));
