export { createVocabulary } from "./vocabulary.js";
export type Vocabulary = import("./vocabulary.js").Vocabulary;
export type VocabularySource = import("./vocabulary.js").VocabularySource;
