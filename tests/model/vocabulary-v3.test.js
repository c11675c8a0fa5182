import * as transformers from 'transformers-v3';
import { vocabularyCases } from './vocabulary-cases.js';

vocabularyCases(transformers);
