import { join } from 'node:path';
import { describe } from 'node:test';
import * as library from '@huggingface/transformers';
import { onnxModel } from 'logit-sieve/generate';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import { folder, testLoop } from './generate-cases.js';

describe('the loop on Transformers.js 4 and ONNX Runtime', () =>
  testLoop(library, {
    async onnxModel() {
      const file = join(folder, 'onnx/model.onnx');
      const session = await InferenceSession.create(file, { intraOpNumThreads: 1 });
      return onnxModel(session, { Tensor, endTokens: [2] });
    },
  }));
