import * as transformers from '@huggingface/transformers';
import { vocabularyCases } from './vocabulary-cases.js';

vocabularyCases(transformers);
