import { describe } from 'node:test';
import * as library from '@huggingface/transformers';
import { testEncoderDecoder } from './transformers-t5-cases.js';

describe('FLAN-T5 in Transformers.js 4', () => testEncoderDecoder(library));
