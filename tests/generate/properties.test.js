// Random chains, prompts and guessers, on models whose row depends on all that they have read.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { createSampler } from 'logit-sieve';
import { generate } from 'logit-sieve/generate';
import { createVocabulary } from 'logit-sieve/text';
import { chains, makeEmbeddings } from '../support/arbitraries.js';
import { END, collect, hashedRows, modelOf, plainReply } from './toys.js';

const bytes = (...values) => Uint8Array.from(values);
const vocabulary = createVocabulary([
  ...[END, 'a', 'b', ' ', 'ab', ' a', 'ba b', '\n', 'é', 'A', '\ufeff', ''],
  ...'1ÉσςΣ😀',
  // The parts of 猫, and one that runs on into the next.
  ...[bytes(0xe7), bytes(0x8c, 0xab), bytes(0x8c), bytes(0xab, 0x61), bytes(0x8c, 0xab, 0xe7)],
]);
const { size } = vocabulary;
const embeddings = makeEmbeddings({ seed: 1, dim: 3 }, size);

const token = fc.nat(size - 1);
const words = (minLength) =>
  fc.array(
    fc.string({ unit: fc.constantFrom(...'aaabb \né猫'), minLength, maxLength: 4, size: 'max' }),
    { maxLength: 3 },
  );

const anyCases = fc.record({
  // A plain loop masks a phrase and does not rewind, so bans have a property of their own.
  chain: chains.map((chain) => chain.filter(({ type }) => type !== 'banPhrases')),
  seed: fc.nat(),
  habit: fc.constantFrom(0, 4, 8, 8),
  prompt: fc.array(token, { minLength: 1, maxLength: 30, size: 'max' }),
  maxTokens: fc.noBias(fc.nat(50)),
  maxHistory: fc.constantFrom(undefined, undefined, 3),
  stop: words(2),
  grammar: fc.boolean(),
  isTry: fc.boolean(),
  guesser: fc.constantFrom('lookup', 'right', 'flawed', 'wrong', 'expected', 'model'),
});

/** These stages make some stop strings count and others not, which the decoder's tests cover. */
const shieldsStops = ({ type }) => type === 'thinkingBudget' || type === 'minTokens';
const cases = anyCases.map((one) => (one.chain.some(shieldsStops) ? { ...one, stop: [] } : one));

/** The guesser of this name, where `reply` is what is to come. */
function guesserOf({ guesser, prompt, habit }, reply) {
  const right = (tokens) => reply.slice(tokens.length - prompt.length);
  const flawed = (ids) => ids.map((id, i) => (i % 4 === 3 ? (id + 1) % size : id));
  return {
    lookup: true,
    right,
    flawed: async (tokens) => flawed(right(tokens)),
    wrong: (tokens) => right(tokens).map((id) => (id + 1) % size),
    expected: flawed(reply),
    model: modelOf(hashedRows(size, habit + 1)),
  }[guesser];
}

async function optionsOf({ chain, seed, prompt, maxTokens, maxHistory, stop, grammar, isTry }) {
  let sampler = await createSampler({ vocabulary, chain, seed, maxHistory, embeddings });
  if (isTry) [, sampler] = sampler.tries(3);
  const allowed = (reply) => Int32Array.of(~(2 << ((reply.length + (reply.at(-1) ?? 0)) % size)));
  return { sampler, prompt, maxTokens, stop, allowed: grammar ? allowed : undefined };
}

/** A random chain may leave no token. */
async function outcome(run) {
  try {
    return await run();
  } catch (error) {
    if (error.code !== 'NO_CANDIDATES') throw error;
    return { failed: true, tokens: [] };
  }
}

const essence = ({ tokens, text, finish, failed }) => ({ tokens, text, finish, failed });
const withoutStats = ({ pieces }) => pieces?.map((piece) => ({ ...piece, stats: undefined }));

test('the reply and the sampler are those of a plain loop, whoever guesses', async () => {
  const seen = { kept: 0, missed: 0, end: 0, stop: 0, length: 0 };
  const property = fc.asyncProperty(cases, async (given) => {
    const rows = hashedRows(size, given.habit);
    const options = await optionsOf(given);
    const plain = options.sampler.clone();
    const expected = await outcome(() => plainReply(rows, { ...options, sampler: plain }));

    const results = [];
    for (const speculate of [false, guesserOf(given, expected.tokens)]) {
      const sampler = options.sampler.clone();
      const all = { ...options, sampler, speculate };
      const result = await outcome(() => collect(generate(modelOf(rows), all)));
      assert.deepEqual(essence(result), essence(expected));
      if (!result.failed) assert.deepEqual(sampler.save(), plain.save());
      results.push(result);
    }
    assert.deepEqual(withoutStats(results[1]), withoutStats(results[0]));
    if (expected.failed) return;
    const { kept, guessed } = results[1].stats;
    assert.equal(results[1].stats.passes <= results[0].stats.passes, true);
    seen.kept += kept;
    seen.missed += guessed - kept;
    seen[expected.finish]++;
  });
  await fc.assert(property, { seed: 1, numRuns: 400 });
  for (const [what, count] of Object.entries(seen)) assert.ok(count > 30, `${what}: ${count}`);
});

test('with banned phrases, guessing changes nothing, and what is yielded is final', async () => {
  let [rewinds, deepRewinds, kept] = [0, 0, 0];
  const banned = words(2).filter((phrases) => phrases.length > 0);
  const property = fc.asyncProperty(cases, banned, async (given, phrases) => {
    const chain = [{ type: 'banPhrases', phrases }, ...given.chain];
    const options = await optionsOf({ ...given, chain });

    async function run(speculate) {
      const sampler = options.sampler.clone();
      const [drawn, withdrawn, yielded] = [[], [], []];
      const onStep = (step) => assert.equal(drawn.push(step.token) - 1, step.position);
      const onRewind = ({ position, tokens }) => {
        assert.ok(position >= yielded.length, 'a yielded token was taken back');
        assert.deepEqual(drawn.splice(position), tokens);
        withdrawn.push(tokens);
      };
      const model = modelOf(hashedRows(size, given.habit));
      async function* watched() {
        const all = { ...options, sampler, speculate, onStep, onRewind };
        for await (const piece of generate(model, all)) {
          yielded.push(...piece.tokens);
          yield piece;
        }
      }
      const result = await outcome(() => collect(watched()));
      if (!result.failed) assert.deepEqual(result.tokens, drawn);
      return { ...result, withdrawn, state: sampler.save() };
    }

    const plain = await run(false);
    const guessing = await run(guesserOf(given, plain.tokens));
    assert.deepEqual(withoutStats(guessing), withoutStats(plain));
    assert.deepEqual([guessing.withdrawn, guessing.state], [plain.withdrawn, plain.state]);
    if (plain.failed) return;

    const spelled = plain.tokens.filter((id) => id !== 0).map((id) => vocabulary.bytes(id));
    const whole = Buffer.concat(spelled).toString();
    assert.ok(whole.startsWith(plain.text));
    // A budget's closing text is forced, banned or not.
    const hasBudget = given.chain.some(({ type }) => type === 'thinkingBudget');
    for (const phrase of hasBudget ? [] : phrases)
      assert.ok(!whole.toLowerCase().includes(phrase), phrase);
    for (const stop of given.stop) assert.ok(!plain.text.includes(stop), stop);
    // At the limit, the tokens hold only the start of a stop string.
    const rest = whole.slice(plain.text.length);
    const isCut = plain.finish === 'stop' && plain.tokens.length === given.maxTokens;
    const stopsThere = given.stop.some(
      (stop) => rest.startsWith(stop) || (isCut && stop.startsWith(rest.replace(/\ufffd$/, ''))),
    );
    assert.equal(plain.finish === 'stop', stopsThere);
    rewinds += plain.withdrawn.length;
    deepRewinds += plain.withdrawn.filter((tokens) => tokens.length > 1).length;
    kept += guessing.stats.kept;
  });
  await fc.assert(property, { seed: 2, numRuns: 400 });
  assert.ok(Math.min(rewinds, deepRewinds, kept) > 50, `${[rewinds, deepRewinds, kept]}`);
});

test('a reply that is left after any piece goes on the same with resume', async () => {
  let resumed = 0;
  const property = fc.asyncProperty(cases, fc.nat(12), async (given, wanted) => {
    const model = modelOf(hashedRows(size, given.habit));
    const options = await optionsOf(given);
    const whole = await outcome(() =>
      collect(generate(model, { ...options, sampler: options.sampler.clone() })),
    );
    if (whole.failed || wanted >= whole.pieces.length - 1) return;

    const head = [];
    for await (const piece of generate(model, options)) if (head.push(piece) > wanted) break;
    const resume = head.flatMap(({ tokens }) => tokens);
    const { sampler } = await optionsOf({ ...given, seed: 0, isTry: false });
    sampler.restore(options.sampler.save());
    const maxTokens = given.maxTokens - resume.length;
    const tail = await collect(generate(model, { ...options, sampler, resume, maxTokens }));
    assert.deepEqual(withoutStats({ pieces: [...head, ...tail.pieces] }), withoutStats(whole));
    resumed++;
  });
  await fc.assert(property, { seed: 3, numRuns: 200 });
  assert.ok(resumed > 50, `${resumed}`);
});
