import { describe } from 'node:test';
import * as library from '@huggingface/transformers';
import * as structured from '@huggingface/transformers-structured-output';
import { testRealModel } from './transformers-model-cases.js';
import { testWhisper } from './transformers-whisper-cases.js';

describe('Transformers.js 4', () => testRealModel(library, structured));
describe('Whisper in Transformers.js 4', () => testWhisper(library));
