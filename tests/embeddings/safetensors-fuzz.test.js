import { test } from 'node:test';
import fc from 'fast-check';
import { PARSER_PROPERTIES } from '../support/safetensors.js';

for (const [name, property] of Object.entries(PARSER_PROPERTIES)) {
  test(name, () => fc.assert(property, { seed: 1, numRuns: 400 }));
}
