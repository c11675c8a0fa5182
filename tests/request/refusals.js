import assert from 'node:assert/strict';
import { chainFrom } from '../../web/index.js';

export const DIALECTS = [
  'openai',
  'transformers',
  'llama.cpp',
  'ollama',
  'text-generation-webui',
  'webllm',
];

export const assertRefused = (options, dialect, message) =>
  assert.throws(() => chainFrom(options, dialect), {
    name: 'SieveError',
    code: 'INVALID_OPTION',
    message,
  });
