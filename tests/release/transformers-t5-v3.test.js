import { describe } from 'node:test';
import * as library from 'transformers-v3';
import { testEncoderDecoder } from './transformers-t5-cases.js';

describe('FLAN-T5 in Transformers.js 3', () => testEncoderDecoder(library));
