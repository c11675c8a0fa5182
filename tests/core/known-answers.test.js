import { test } from 'node:test';
import { createSampler } from 'logit-sieve';
import { assertKnownAnswer, knownAnswers } from '../support/known-answers.js';

for (const expected of knownAnswers()) {
  test(expected.name, () => assertKnownAnswer(expected, createSampler));
}
