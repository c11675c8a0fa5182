import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import * as library from '@huggingface/transformers';
import { samplingOptions } from '../../web/adapters/transformers.js';
import { createSampler } from '../../web/index.js';
import { testGenerateLoop } from '../support/transformers-loop-cases.js';
import { testWrapper } from '../support/transformers-wrapper-cases.js';

describe('Transformers.js 4', () => testGenerateLoop(library));
describe('withSampling in Transformers.js 4', () => testWrapper(library));

test('bad options are refused at once', async () => {
  const sampler = await createSampler();
  for (const [options, message] of [
    [null, /options must be an object/],
    [{ top_p: 0.9 }, /unknown key "top_p"/],
    [{ chain: [{ type: 'topZ' }] }, /topZ/],
    [{ seed: 0.5 }, /seed/],
    [{ onStep: true }, /onStep must be a function/],
    [{ logprobs: 3 }, /logprobs needs onStep/],
    [{ logprobs: -1, onStep() {} }, /logprobs must be/],
    [{ padTokenId: '<pad>' }, /padTokenId/],
    [{ eosTokenId: [2, -1] }, /eosTokenId/],
    [{ tries: 4 }, /tries must be/],
    [{ allowed: new Uint32Array(1) }, /allowed must be a function/],
    [{ sampler, tokenizer: ['a'] }, /tokenizer cannot go with sampler/],
    [{ sampler: {} }, /sampler must be/],
    [{ sampler, tokenCount: 9 }, /tokenCount cannot go with sampler/],
  ]) {
    await assert.rejects(samplingOptions(options), { code: 'INVALID_OPTION', message });
  }
});
