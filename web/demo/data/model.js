// The model that the rows were recorded from, and that Generate runs.
export const MODEL_NAME = 'SmolLM2-135M-Instruct';
export const MODEL = `HuggingFaceTB/${MODEL_NAME}`;
const FILES = `https://huggingface.co/${MODEL}/resolve/main`;
export const WEIGHTS_URL = `${FILES}/model.safetensors`;
export const TOKENIZER_URL = `${FILES}/tokenizer.json`;
export const VOCAB_SIZE = 49152;
/** <|im_end|> */
export const END_TOKEN = 2;
/** The tokens that a reply to a schema may have, unless it is given a short limit. */
export const FULL_LIMIT = 96;
export const DOWNLOAD_NOTE =
  'A tiny model runs in this tab, so expect mistakes. Its first run downloads 140 MB from huggingface.co.';

/**
 * This model has no tags for thinking, so a budget that names none gets the usual ones.
 * @type {(chain: import('logit-sieve').Chain) => import('logit-sieve').Chain}
 */
export const withThinkingTags = (chain) =>
  chain.map((stage) =>
    stage.type === 'thinkingBudget'
      ? { ...stage, start: stage.start || '<think>', end: stage.end || '</think>' }
      : stage,
  );
