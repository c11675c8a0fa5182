// Random chains, rows and runs for property tests, weighted towards the awkward.
import fc from 'fast-check';
import { createVocabulary } from 'logit-sieve/text';

const FLT_MAX = 3.4028234663852886e38;

/** Chooses among `[weight, arbitrary]` pairs. */
const weighted = (...pairs) =>
  fc.oneof(...pairs.map(([weight, arbitrary]) => ({ weight, arbitrary })));

/** Mostly undefined. */
const seldom = (arbitrary, odds = 4) => weighted([odds, fc.constant(undefined)], [1, arbitrary]);

/** Spread evenly, where fc.double would crowd around 0. */
const between = (min, max) =>
  fc
    .noBias(fc.integer({ min: Math.round(min * 1000), max: Math.round(max * 1000) }))
    .map((n) => n / 1000);

const usually = (arbitrary, ...edges) => weighted([4, arbitrary], [1, fc.constantFrom(...edges)]);

const whole = (min, max) => fc.integer({ min, max });
const probability = usually(between(0, 1), 0, 1, 0.5, 0.25, 1e-12, 0.9999);
const smallProbability = usually(between(0, 0.2), 0, 1, 0.5, 0.25, 1e-4, 1e-7, 1e-30);
const temperature = usually(between(0.1, 3), 0, 1, 0.5, 2, 100, 1e-3, 1e-38, 1e-300, 1e30);
const minKeep = usually(whole(0, 5), 1, 70, 1e6);
const window = usually(whole(0, 12), -1, 64, 1e6);
const shift = usually(between(-4, 4), 0, 1, -1, 2, 100, -100, -1e30);

/** Stages and histories name one of a few tokens, so that they meet often. See `favourites`. */
const FAVOURITES = 6;
const favourite = fc.nat(FAVOURITES - 1);
const favouriteList = (maxLength, minLength = 0) =>
  fc.array(favourite, { minLength, maxLength, size: 'max' });

const stage = (type, required, optional = {}) =>
  fc.record(
    { type: fc.constant(type), ...required, ...optional },
    { requiredKeys: ['type', ...Object.keys(required)], noNullPrototype: true },
  );

const exempt = favouriteList(2);

/** Letters with cases, one of them with three, and characters of each length in UTF-8. */
const CHARACTERS = [...'abA 1éÉσςΣ猫😀'];
const texts = (minLength, maxLength) =>
  fc.string({
    unit: fc.noBias(fc.constantFrom('a', 'a', 'b', ...CHARACTERS)),
    minLength,
    maxLength,
  });

const CUSTOM_RULES = [
  () => {},
  ({ logits }) => logits.fill(-Infinity, 2),
  ({ logits }) => (logits[0] = -Infinity),
  ({ ids, logits, history }) => ids.forEach((id, i) => history.includes(id) && (logits[i] -= 1.5)),
  ({ logits, replyLength }) => logits.forEach((_, i) => (logits[i] = (i + replyLength) % 3)),
  ({ logits }) => logits.fill(Infinity, -2),
];

const topWWeights = {
  lambda: usually(between(0.2, 3), 0, 1, 2.2),
  beta: usually(between(0, 8), 0, 2.8, 20),
  geometry: usually(between(0, 8), 0),
};

/** An arbitrary for each type of stage. Its token ids are below 6. */
export const stages = {
  temperature: stage('temperature', { value: temperature }),
  topK: stage('topK', { k: usually(whole(0, 20), 63, 64, 65, 300, 1e6) }),
  topP: stage('topP', { p: probability }, { minKeep }),
  minP: stage('minP', { p: smallProbability }, { minKeep }),
  entroP: fc
    .tuple(
      stage(
        'entroP',
        {},
        {
          d: usually(between(0, 2), 0, 50),
          gap: usually(between(0, 12), 0, 2, 1000),
          rule: fc.constantFrom('logit', 'probability'),
        },
      ),
      seldom(fc.tuple(between(0.05, 2), between(0, 2)), 1),
    )
    .map(([rest, span]) => (span ? { ...rest, lower: span[0], upper: span[0] + span[1] } : rest)),
  topH: stage('topH', {}, { alpha: probability, rule: fc.constantFrom('entropy', 'transformers') }),
  topW: stage(
    'topW',
    { pool: usually(whole(1, 40), 64, 150) },
    { ...topWWeights, warmP: probability, rounds: whole(0, 9) },
  ),
  topWExact: stage('topWExact', { pool: whole(1, 6) }, topWWeights),
  typical: stage('typical', { p: probability }, { minKeep }),
  epsilon: stage('epsilon', { epsilon: smallProbability }, { minKeep }),
  eta: stage('eta', { epsilon: smallProbability }, { minKeep }),
  topA: stage('topA', { a: probability }, { minKeep }),
  topNSigma: stage('topNSigma', { n: usually(between(0, 4), 0, 1, 100) }),
  pLess: stage('pLess', {}),
  xtc: stage(
    'xtc',
    { probability: usually(probability, 1) },
    { threshold: smallProbability, minKeep, exempt },
  ),
  dynamicTemperature: stage(
    'dynamicTemperature',
    { value: usually(between(0.1, 2), 0), range: usually(between(0, 1.5), 0) },
    { exponent: usually(between(0.2, 3), 0, 1) },
  ),
  logitBias: stage(
    'logitBias',
    {},
    {
      bias: fc.array(fc.tuple(favourite, shift), { maxLength: 4 }).map(Object.fromEntries),
      ban: favouriteList(2),
    },
  ),
  penalties: stage(
    'penalties',
    {},
    {
      repeat: usually(between(0.5, 2), 1, 2, 1e-3, 1e6),
      frequency: usually(between(-1, 2), 0, 1),
      presence: usually(between(-1, 2), 0, 1),
      window,
      scope: fc.constantFrom('all', 'reply'),
      exempt,
    },
  ),
  noRepeatNgram: stage('noRepeatNgram', { n: usually(whole(0, 4), 100) }),
  dry: stage(
    'dry',
    { multiplier: usually(between(0, 3), 0, 1) },
    {
      base: usually(between(1, 3), 1, 2, 1e10),
      allowedLength: whole(0, 3),
      window,
      breakers: fc.array(weighted([3, favouriteList(3, 1)], [1, texts(1, 2)]), { maxLength: 3 }),
      scope: fc.constantFrom('all', 'reply'),
      exempt,
    },
  ),
  banPhrases: stage(
    'banPhrases',
    { phrases: fc.array(texts(1, 3), { maxLength: 5 }) },
    { ignoreCase: fc.boolean(), wordStart: fc.boolean(), wholeWord: fc.boolean(), exempt },
  ),
  minTokens: stage('minTokens', { count: whole(0, 6), endTokens: favouriteList(3) }),
  thinkingBudget: stage(
    'thinkingBudget',
    { tokens: whole(0, 3), start: texts(1, 2), end: texts(1, 4) },
    { closing: texts(0, 2) },
  ),
  custom: stage('custom', { apply: fc.constantFrom(...CUSTOM_RULES) }),
  mirostat: stage(
    'mirostat',
    {},
    { tau: usually(between(0, 6), 0, 30), eta: probability, version: fc.constantFrom(1, 2) },
  ),
  adaptiveP: stage(
    'adaptiveP',
    { target: probability },
    { decay: usually(between(0, 0.99), 0, 1) },
  ),
};

const { mirostat, adaptiveP, ...anywhere } = stages;

/** Up to five stages, the stateful ones only in last place. */
export const chains = fc
  .tuple(
    fc.array(fc.noBias(fc.oneof(...Object.values(anywhere))), { maxLength: 4 }),
    seldom(fc.oneof(mirostat, adaptiveP), 3),
  )
  .map(([first, last]) => (last ? [...first, last] : first));

const around = (step, most) =>
  fc.tuple(whole(1, most), whole(-1, 1)).map(([multiple, off]) => multiple * step + off);

/** Mostly short, with the edges of vectors and blocks, and a few of several thousand. */
export const lengths = fc.noBias(
  weighted(
    [120, whole(1, 12)],
    [30, around(4, 8)],
    [30, around(16, 5)],
    [16, around(64, 5)],
    [3, around(64, 64)],
    [1, whole(2000, 9000)],
  ),
);

const oddLogit = fc.constantFrom(
  ...[-Infinity, -Infinity, -FLT_MAX, -1e30, -9.9e29, Infinity, FLT_MAX, NaN],
  ...[-0, 1e-45, -1e-45, 1e-38, 88, -88, -104, 1e4, -1e4],
);

/** A seeded stream of numbers in (0, 1), for values too many to shrink one by one. */
export function randomStream(seed) {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let x = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
    return (((x ^ (x >>> 16)) >>> 0) + 0.5) / 2 ** 32;
  };
}

const SHAPES = {
  even: (random) => 8 * random() - 4,
  peaked: (random) => -2 * Math.log(random()),
  tied: (random) => Math.floor(5 * random()) - 2,
  halfPrecision: (random) => Math.round(-24 * Math.log(random())) / 16,
  flat: () => 0,
  nearlyFlat: (random) => 0.01 * random(),
  wide: (random) => 120 * random() - 60,
  rising: (_, position) => 10 * position,
  falling: (_, position) => -10 * position,
  denormal: (random) => 1e-44 * (random() - 0.5),
  mostlyMasked: (random) => (random() < 0.7 ? -Infinity : 6 * random()),
};

const rowRecipes = fc.record({
  shape: fc.noBias(fc.constantFrom('even', 'even', 'peaked', 'peaked', ...Object.keys(SHAPES))),
  seed: fc.nat(),
  offset: usually(fc.constant(0), 20, -20, 1000, -1e5, 1e7, 1e20, -1e29, 3e38),
  lift: fc.constantFrom(0, 3),
  odd: seldom(fc.array(fc.tuple(fc.nat(), oddLogit), { minLength: 1, maxLength: 4 }), 2),
});

/** The ids that the favourites have among `count` tokens: both ends, and some between. */
const favourites = (count) =>
  Array.from({ length: FAVOURITES }, (_, i) => Math.round((i * (count - 1)) / (FAVOURITES - 1)));

function makeRow({ shape, seed, offset, lift, odd = [] }, length, lifted = []) {
  const random = randomStream(seed);
  const row = Float32Array.from({ length }, (_, id) => offset + SHAPES[shape](random, id / length));
  for (const id of new Set(lifted)) row[id] += lift;
  for (const [position, logit] of odd) row[position % length] = logit;
  return row;
}

/** Rows with ties, masks, infinities, NaN, denormals and huge offsets. */
export const rows = fc
  .tuple(rowRecipes, lengths)
  .map(([recipe, length]) => makeRow(recipe, length));

/** A grammar's bitmask. Its spare bits are set as often as the others. */
function makeAllowed({ seed, share }, length) {
  const random = randomStream(seed);
  const allowed = new Int32Array(Math.ceil(length / 32));
  for (let bit = 0; bit < 32 * allowed.length; bit++) {
    if (random() < share) allowed[bit >> 5] |= 1 << (bit & 31);
  }
  return allowed;
}

/** A table of `length` rows. A coarse one has duplicates, and sometimes a constant dimension. */
export function makeEmbeddings({ seed, dim, coarse }, length) {
  const random = randomStream(seed);
  const value = () => (coarse ? Math.floor(3 * random()) : 2 * random() - 0.5);
  return { dim, data: Float32Array.from({ length: length * dim }, value) };
}

/**
 * Pieces of a random text, cut at any byte. Single bytes follow them, past the row's end, so that
 * any text can be spelt.
 */
function makeVocabulary(seed, length) {
  const random = randomStream(seed);
  const below = (count) => Math.floor(count * random());
  const character = () => (below(2) ? 'ab'[below(2)] : CHARACTERS[below(CHARACTERS.length)]);
  const text = Buffer.from(Array.from({ length: 40 }, character).join(''));
  const pieces = Array.from({ length }, () =>
    text.subarray(below(text.length)).subarray(0, below(5)),
  );
  const bytes = Array.from(new Set(Buffer.from(CHARACTERS.join(''))), (byte) =>
    Uint8Array.of(byte),
  );
  return createVocabulary(below(2) ? [...pieces, ...bytes] : [...bytes, ...pieces]);
}

function withIds(stage, ids) {
  const { bias, breakers } = stage;
  const rename = (list) => (typeof list === 'string' ? list : list.map((i) => ids[i]));
  const lists = ['ban', 'exempt', 'endTokens'].filter((key) => key in stage);
  return {
    ...stage,
    ...(bias && {
      bias: Object.fromEntries(Object.entries(bias).map(([i, add]) => [ids[i], add])),
    }),
    ...Object.fromEntries(lists.map((key) => [key, rename(stage[key])])),
    ...(breakers && { breakers: breakers.map(rename) }),
  };
}

const stepRecipes = fc.record({
  row: rowRecipes,
  allowed: seldom(fc.record({ seed: fc.nat(), share: fc.constantFrom(0.5, 0.9, 0.1) })),
  uniform: seldom(usually(between(0, 0.999), 0, 0.5, 1 - 2 ** -53), 2),
  accept: seldom(favouriteList(4)),
  force: seldom(favourite, 8),
  first: seldom(fc.constantFrom('reset', 'reseed', 'setChain'), 12),
});

/** A phrase said over and over, with something before it: food for DRY and the n-gram ban. */
const prompts = fc
  .tuple(favouriteList(8), favouriteList(4), whole(1, 5))
  .map(([start, phrase, times]) => [...start, ...Array(times).fill(phrase).flat()]);

const defined = (object) =>
  Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined));

/**
 * Runs of a sampler: createSampler's `options`, a `prompt`, and `steps`. A step has a `row`, and may
 * have an `allowed` mask, a `uniform`, tokens to `accept`, a token to `force` by commit, and
 * something to do `first`: 'reset', 'reseed' or 'setChain'.
 */
export const runsOf = (chainArbitrary, lengthArbitrary = lengths) =>
  fc
    .record({
      length: lengthArbitrary,
      chain: chainArbitrary,
      seed: fc.oneof(fc.nat(), fc.maxSafeInteger(), fc.bigInt(0n, 2n ** 64n - 1n)),
      padding: seldom(whole(0, 70)),
      nan: fc.constantFrom(undefined, 'mask', 'mask'),
      maxHistory: seldom(whole(1, 12)),
      table: fc.record({
        seed: fc.nat(),
        dim: fc.constantFrom(3, 2, 4, 5, 8, 17),
        coarse: seldom(fc.constant(true)),
      }),
      prompt: prompts,
      steps: fc.array(stepRecipes, { minLength: 1, maxLength: 4 }),
    })
    .map(({ length, chain, padding, table, prompt, steps, ...rest }) => {
      const tokenCount = padding === undefined ? undefined : length - (padding % length);
      const ids = favourites(tokenCount ?? length);
      const needsTable = chain.some(({ type }) => type.startsWith('topW'));
      const needsText = chain.some(({ type }) => /banPhrases|thinkingBudget|dry/.test(type));
      return {
        options: defined({
          ...rest,
          vocabSize: length,
          tokenCount,
          chain: chain.map((stage) => withIds(stage, ids)),
          vocabulary: needsText ? makeVocabulary(table.seed, length) : undefined,
          embeddings: needsTable ? makeEmbeddings(table, length) : undefined,
        }),
        prompt: prompt.map((i) => ids[i]),
        steps: steps.map(({ row, allowed, uniform, accept, force, first }) =>
          defined({
            row: makeRow(row, length, ids),
            allowed: allowed && makeAllowed(allowed, length),
            uniform,
            accept: accept?.map((i) => ids[i]),
            force: ids[force],
            first,
          }),
        ),
      };
    });

export const runs = runsOf(chains);
