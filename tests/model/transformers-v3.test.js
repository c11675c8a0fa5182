import { describe } from 'node:test';
import * as library from 'transformers-v3';
import { testRealModel } from './transformers-model-cases.js';
import { testWhisper } from './transformers-whisper-cases.js';

describe('Transformers.js 3', () => testRealModel(library));
describe('Whisper in Transformers.js 3', () => testWhisper(library));
