import { describe } from 'node:test';
import * as library from 'transformers-v3';
import { testLoop } from './generate-cases.js';

describe('the loop on Transformers.js 3', () => testLoop(library));
