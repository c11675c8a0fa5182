export { createVocabulary } from './vocabulary.js';

/**
 * @typedef {import('./vocabulary.js').Vocabulary} Vocabulary
 * @typedef {import('./vocabulary.js').VocabularySource} VocabularySource
 */
