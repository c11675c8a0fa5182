// Every stage's code, kind, parameters, defaults and ranges. scripts/generate-stages.js turns this into
// the enum in sieve.h, the C structs and tables, the JS table and the types.
//
// Released programs depend on each code, and on the order of each stage's parameters: only append.

/** @import { ParamInfo, StageInfo } from '../../web/core/types.js' */

/**
 * @param {ParamInfo['type']} type
 * @param {Partial<ParamInfo>} shared
 * @returns {(help: string, own?: Partial<ParamInfo>) => ParamInfo}
 */
const param = (type, shared) => (help, own) => ({ type, ...shared, ...own, help });

const number = param('number', {});
const unit = param('number', { min: 0, max: 1 });
const amount = param('number', { min: 0 });
const positive = param('number', { above: 0 });
const count = param('integer', { min: 0 });
const flag = param('boolean', {});
const tokens = param('tokens', {});
const text = param('text', { min: 0, default: '' });

/**
 * @param {string} help
 * @param {string[]} choices the first is the default
 */
const choice = (help, ...choices) => param('choice', { choices, default: choices[0] })(help);

/** @param {number} length */
const lookBack = (length) =>
  count('How many tokens to look back; -1 is all', { min: -1, default: length, usual: [-1, 2048] });

const minKeep = count('Keep at least this many', { default: 1, usual: [1, 20] });
const scope = choice('Whether the prompt counts', 'all', 'reply');
const exempt = tokens('Token ids to leave alone', { default: [] });
const lambda = amount("Weight of the kept set's entropy", { default: 2.2, usual: [0, 6] });
const beta = amount('Weight of the kept mass', { default: 2.8, usual: [0, 10] });

/** @param {number} weight */
const geometry = (weight) =>
  amount('Weight of the distance moved; 0 needs no embeddings', {
    default: weight,
    needsEmbeddings: true,
    usual: [0, 10],
  });

/** @type {Record<string, StageInfo>} */
export const TABLE = {
  temperature: {
    code: 0,
    label: 'temperature',
    help: 'Divides the logits',
    neutral: { value: 1 },
    params: { value: amount('0 is greedy; above 1 flattens', { example: 0.7, usual: [0, 5] }) },
  },
  topK: {
    code: 1,
    label: 'top-k',
    help: 'Keeps the k likeliest tokens',
    cuts: true,
    neutral: { k: 0 },
    params: { k: count('How many; 0 keeps all', { example: 40, usual: [0, 200] }) },
  },
  topP: {
    code: 2,
    label: 'top-p',
    help: 'Keeps the fewest likeliest tokens whose mass reaches p',
    cuts: true,
    neutral: { p: 1 },
    params: { p: unit('The mass to keep', { example: 0.9 }), minKeep },
  },
  minP: {
    code: 3,
    label: 'min-p',
    help: 'Keeps tokens at least p times as likely as the top one',
    cuts: true,
    neutral: { p: 0 },
    params: { p: unit('Share of the top probability', { example: 0.05 }), minKeep },
  },
  entroP: {
    code: 4,
    label: 'entro-p',
    help: 'Cuts deeper and heats more as the entropy near the top rises',
    cuts: true,
    params: {
      d: amount('Depth of the cut, beyond the entropy', { default: 0.5, usual: [0, 5] }),
      lower: positive('Lowest temperature', { default: 0.7, atMost: 'upper', usual: [0.1, 3] }),
      upper: positive('Highest temperature', { default: 2, usual: [0.1, 3] }),
      gap: amount('How far below the top the entropy looks', { default: 7, usual: [0, 15] }),
      rule: choice('What the depth is measured on', 'logit', 'probability'),
    },
  },
  topH: {
    code: 5,
    label: 'Top-H',
    help: 'Keeps the most tokens whose entropy stays within a share of the whole',
    cuts: true,
    params: {
      alpha: unit('Share of the entropy', { default: 0.4 }),
      rule: choice("The paper's rule, or Hugging Face's", 'entropy', 'transformers'),
    },
  },
  topW: {
    code: 6,
    label: 'Top-W',
    help: 'Trades mass against entropy and distance in embedding space',
    cuts: true,
    params: {
      lambda,
      beta,
      geometry: geometry(0.6),
      pool: count('How many tokens compete', {
        min: 1,
        max: 4096,
        default: 1200,
        usual: [1, 2000],
      }),
      warmP: unit("Share of the pool's mass to start from", { default: 0.999 }),
      rounds: count('Most rounds of refinement', { max: 1000, default: 9, usual: [0, 20] }),
    },
  },
  topWExact: {
    code: 7,
    label: 'exact Top-W',
    help: "Finds the true minimum of Top-W's objective",
    cuts: true,
    params: {
      lambda,
      beta,
      geometry: geometry(1),
      pool: count('How many tokens compete', { min: 1, max: 16, default: 12 }),
    },
  },
  typical: {
    code: 8,
    label: 'typical',
    help: 'Keeps the tokens whose surprise is nearest the entropy',
    cuts: true,
    neutral: { p: 1 },
    params: { p: unit('The mass to keep', { example: 0.9 }), minKeep },
  },
  epsilon: {
    code: 9,
    label: 'epsilon',
    help: 'Keeps tokens above a fixed probability',
    cuts: true,
    neutral: { epsilon: 0 },
    params: { epsilon: unit('That probability', { example: 0.0003, usual: [0, 0.02] }), minKeep },
  },
  eta: {
    code: 10,
    label: 'eta',
    help: 'Epsilon, lowered when the entropy is high',
    cuts: true,
    neutral: { epsilon: 0 },
    params: { epsilon: unit('The highest bar', { example: 0.0009, usual: [0, 0.02] }), minKeep },
  },
  topA: {
    code: 11,
    label: 'top-a',
    help: 'Keeps tokens above a share of the squared top probability',
    cuts: true,
    neutral: { a: 0 },
    params: { a: unit('That share', { example: 0.2 }), minKeep },
  },
  topNSigma: {
    code: 12,
    label: 'top-nσ',
    help: 'Keeps logits within n standard deviations of the top',
    cuts: true,
    params: { n: amount('How many deviations', { example: 1, usual: [0, 5] }) },
  },
  pLess: {
    code: 13,
    label: 'p-less',
    help: 'Keeps tokens likelier than an average draw',
    cuts: true,
    params: {},
  },
  xtc: {
    code: 14,
    label: 'XTC',
    help: 'Sometimes drops all the likely tokens but the least of them',
    cuts: true,
    neutral: { probability: 0 },
    random: true,
    params: {
      probability: unit('How often', { example: 0.5 }),
      threshold: unit('What counts as likely', { default: 0.1 }),
      minKeep,
      exempt,
    },
  },
  dynamicTemperature: {
    code: 15,
    label: 'dynamic temperature',
    help: 'A temperature that rises with the entropy',
    neutral: { value: 1, range: 0 },
    params: {
      value: amount('The middle temperature', { example: 1, usual: [0, 5] }),
      range: amount('How far it moves either way', { example: 0.5, usual: [0, 3] }),
      exponent: amount('The shape of the rise', { default: 1, usual: [0, 4] }),
    },
  },
  logitBias: {
    code: 16,
    label: 'logit bias',
    help: 'Shifts or bans chosen tokens',
    bans: true,
    edits: true,
    params: {
      bias: { type: 'biases', default: {}, help: 'What to add, by token id' },
      ban: tokens('Token ids to mask', { default: [] }),
    },
  },
  penalties: {
    code: 17,
    label: 'penalties',
    help: 'Lowers tokens that have been seen',
    edits: true,
    neutral: { repeat: 1, frequency: 0, presence: 0 },
    params: {
      repeat: positive('Divides positive logits, multiplies others', { default: 1, usual: [1, 2] }),
      frequency: number('Subtracted for each time seen', { default: 0, usual: [-2, 2] }),
      presence: number('Subtracted once', { default: 0, usual: [-2, 2] }),
      window: lookBack(64),
      scope,
      exempt,
    },
  },
  noRepeatNgram: {
    code: 18,
    label: 'no-repeat n-gram',
    help: 'Bans tokens that would repeat an n-gram',
    bans: true,
    neutral: { n: 0 },
    params: { n: count('Its length; 0 is off', { example: 3, usual: [0, 10] }) },
  },
  dry: {
    code: 19,
    label: 'DRY',
    help: 'Lowers tokens that extend a repetition, more the longer it is',
    edits: true,
    neutral: { multiplier: 0 },
    params: {
      multiplier: amount('The first penalty', { example: 0.8, usual: [0, 5] }),
      base: amount('Its growth with each token', { min: 1, default: 1.75, usual: [1, 4] }),
      allowedLength: count('The length at which it starts', { default: 2, usual: [0, 10] }),
      window: lookBack(-1),
      breakers: {
        type: 'sequences',
        orTexts: true,
        default: [],
        help: 'Token sequences, or strings, that end a repetition',
      },
      scope,
      exempt,
    },
  },
  mirostat: {
    code: 20,
    label: 'Mirostat',
    help: "Steers the text's surprise towards a target",
    cuts: true,
    last: true,
    params: {
      tau: amount('The target, in bits a token', { default: 5, usual: [0, 10] }),
      eta: amount('The learning rate', { default: 0.1, usual: [0, 1] }),
      version: count('1 fits a Zipf curve; 2 cuts directly', { min: 1, max: 2, default: 2 }),
    },
  },
  adaptiveP: {
    code: 21,
    label: 'adaptive-p',
    help: 'Favours tokens whose probability is near a target',
    last: true,
    params: {
      target: unit('That probability', { example: 0.5 }),
      decay: unit('How long past draws count', { default: 0.9 }),
    },
  },
  banPhrases: {
    code: 22,
    label: 'banned phrases',
    help: 'Masks each token that would complete a phrase',
    readsText: true,
    bans: true,
    params: {
      phrases: { type: 'texts', example: ['tapestry'], help: 'What the reply must not contain' },
      ignoreCase: flag('Whether capitals match small letters', { default: true }),
      wordStart: flag('Whether a match must start a word', { default: false }),
      exempt,
      wholeWord: flag('Whether a match must start a word and end one', { default: false }),
    },
  },
  minTokens: {
    code: 23,
    label: 'minimum length',
    help: 'Masks the end tokens until the reply is long enough',
    bans: true,
    neutral: { count: 0 },
    params: {
      count: count('How many tokens', { example: 16, usual: [0, 200] }),
      endTokens: tokens('The token ids that end a reply', {
        example: [0],
        fromVocabulary: 'endTokens',
      }),
    },
  },
  thinkingBudget: {
    code: 24,
    label: 'thinking budget',
    help: 'Closes the thinking once it has had its tokens',
    readsText: true,
    bans: true,
    params: {
      tokens: count('How many tokens of thinking', { example: 200, usual: [0, 2000] }),
      start: text('What opens the thinking', { fromVocabulary: 'thinkingStart' }),
      end: text('What closes it', { fromVocabulary: 'thinkingEnd' }),
      closing: text('What to write before the end'),
    },
  },
  custom: {
    code: 25,
    label: 'custom',
    help: "Lets your function edit the survivors' logits",
    params: { apply: { type: 'function', help: 'Edits `logits` in place; -Infinity cuts' } },
  },
};
