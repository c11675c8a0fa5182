// However a reply is cut, going on gives the text of an uninterrupted run.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import { createSampler } from 'logit-sieve';
import { complete, generate } from 'logit-sieve/generate';
import { createVocabulary } from 'logit-sieve/text';
import { ask, speaker } from './speakers.js';
import { END, GREEDY, collect, hashedRows, modelOf, saying, scripted } from './toys.js';

const ban = (...phrases) => ({ type: 'banPhrases', phrases, wordStart: true });
const WEAVER = { '': { A: 1 }, A: { ' tap': 0.6, ' rug': 0.4 }, 'A tap': { estry: 0.9, ir: 0.1 } };
const weaver = () =>
  scripted(['A', ' tap', ' rug', 'estry', 'ir'], (text) => WEAVER[text], {
    chain: [ban('tapestry'), ...GREEDY],
  });
const never = () => new Promise(() => {});

test('an abort drops text that is in doubt, even if the next loop starts at once', async () => {
  const { start, run } = await weaver();
  const controller = new AbortController();
  let resumed;
  const onStep = ({ position }) => {
    if (position !== 1) return;
    controller.abort();
    resumed = run({ resume: [1] });
  };
  const head = await collect(start({ signal: controller.signal, onStep }));
  assert.deepEqual([head.text, head.tokens, head.finish], ['A', [1], 'abort']);
  assert.equal((await resumed).text, ' rug');
});

test('an aborted loop leaves its sampler to the next, whenever that starts', async () => {
  for (let delay = 0; delay < 8; delay++) {
    const histories = [];
    const apply = ({ history }) => void histories.push(history.join(''));
    const { start, run, model } = await saying([...'abc'], { chain: [{ type: 'custom', apply }] });
    const controller = new AbortController();
    const allowed = (reply) => (reply.length === 2 ? never() : undefined);
    const old = collect(start({ signal: controller.signal, allowed }));
    while (model.reads.length < 2 || histories.length < 2) await setImmediate();
    const next = run();
    for (let i = 0; i < delay; i++) await null;
    controller.abort();
    await Promise.all([old, next]);
    assert.deepEqual(histories.slice(2), ['0', '01', '012', '0123']);
  }
});

test('a save inside the loop holds just the tokens that were yielded', async () => {
  const pieces = ['x', 'a', 'a', 'a', 'y'];
  const [held, plain] = [await saying(pieces), await saying(pieces)];
  let count = 0;
  for await (const { tokens } of held.start({ stop: 'aab' })) {
    plain.sampler.reset({ seed: 1 });
    await plain.run({ maxTokens: (count += tokens.length) });
    assert.deepEqual(held.sampler.save(), plain.sampler.save());
  }
  assert.equal(count, 6);
});

test('a sampler that does not hold the resumed reply is brought up to date', async () => {
  const { run } = await weaver();
  assert.equal((await run({ resume: [1, 2] })).text, 'ir');
  assert.equal((await run({ resume: [1, 2] })).text, 'ir');
});

test('a limit settles neither a banned phrase nor a stop string', async () => {
  const odds = { '': { ' New': 0.6, ' Old': 0.4 }, ' New': { ' York': 0.9, York: 0.1 } };
  const city = await scripted([' New', ' Old', ' York', 'York'], (text) => odds[text], {
    chain: [ban('New York'), ...GREEDY],
  });
  const head = await city.run({ maxTokens: 1 });
  assert.deepEqual([head.text, head.tokens, head.finish], [' Old', [2], 'length']);

  const { run } = await saying(['a', '\n', '\n', 'b']);
  const stopped = await run({ maxTokens: 2, stop: '\n\n' });
  assert.deepEqual([stopped.text, stopped.tokens, stopped.finish], ['a', [1, 2], 'stop']);
  const cut = await run({ maxTokens: 2, stop: '\n\nc' });
  assert.deepEqual([cut.text, cut.tokens, cut.finish], ['a\n', [1, 2], 'length']);
});

test('a model that stays in doubt for ever is not read on for ever', async () => {
  const model = speaker(['a'], (text) => (text ? { '<user>': 1 } : { a: 1 }));
  const options = { prompt: ask(), maxTokens: 1, stop: `a${'<user>'.repeat(9999)}` };
  const { text, finish, stats } = await complete(model, options);
  assert.deepEqual([text, finish], ['a', 'length']);
  assert.ok(stats.passes < 300);
});

for (const [where, options, members] of [
  ['allowed', { allowed: (reply) => (reply.length === 3 ? never() : undefined) }],
  ['a guesser', { speculate: (tokens) => (tokens.length === 4 ? never() : []) }],
  ['read', {}, (tokens) => tokens.includes(3)],
]) {
  test(`an abort ends a wait on ${where}`, async () => {
    const { run, model } = await saying([...'abcdef']);
    const { read } = model;
    model.read = (tokens, count) => (members?.(tokens) ? never() : read(tokens, count));
    const controller = new AbortController();
    setTimeout(() => controller.abort(), 100);
    const { text, finish } = await run({ ...options, signal: controller.signal });
    assert.deepEqual([text, finish], ['abc', 'abort']);
  });
}

test('the mask that stands in for a rewind spares the end token', async () => {
  const odds = (text) => ({ '': { en: 1 }, en: { d: 0.6, [END]: 0.3, x: 0.1 } })[text];
  const chain = [{ type: 'banPhrases', phrases: ['end'] }, ...GREEDY];
  const { run } = await scripted(['en', 'd', 'x'], odds, { chain, rewind: undefined });
  const { text, finish } = await run();
  assert.deepEqual([text, finish], ['en', 'end']);
});

test('a whole word is banned at the end of a reply too', async () => {
  const odds = (text) => ({ '': { cat: 0.9, dog: 0.1 } })[text];
  const chain = [{ ...ban('cat'), wholeWord: true }, ...GREEDY];
  assert.equal(
    (await complete(speaker(['cat', 'dog'], odds), { prompt: ask(), chain })).text,
    'dog',
  );
  assert.equal((await (await scripted(['cat', 'dog'], odds, { chain })).run()).text, 'dog');
});

test('any cuts, by limit, break or abort, with a sampler or a seed, leave the reply as it was', async () => {
  const vocabulary = createVocabulary([END, 'a', 'b', ' ', 'ab', ' a', 'ba b', 'é', 'bb']);
  const words = fc.array(fc.stringMatching(/^[ab ]{3,5}$/), { maxLength: 3 });
  const cuts = fc.array(fc.tuple(fc.constantFrom('limit', 'break', 'abort'), fc.nat(6)), {
    minLength: 1,
    maxLength: 4,
  });
  const TOTAL = 30;
  let [rewinds, resumes] = [0, 0];

  async function check(seed, phrases, stop, plan, hasSampler, learns) {
    const model = modelOf(hashedRows(vocabulary.size, 1), { vocabulary });
    const bans = phrases.length > 0 ? [{ type: 'banPhrases', phrases }] : [];
    const chain = [...bans, ...(learns ? [{ type: 'mirostat', tau: 2 }] : [])];
    const request = async () => ({
      ...{ prompt: [1, 2], stop },
      ...(hasSampler
        ? { sampler: await createSampler({ vocabulary, chain, seed }) }
        : { chain, seed }),
    });
    const whole = await collect(generate(model, { ...(await request()), maxTokens: TOTAL }));
    rewinds += whole.stats.rewinds;

    const options = await request();
    let [text, resume, finish] = ['', [], undefined];
    for (const [how, after] of [...plan, ['limit', TOTAL]]) {
      if (finish === 'end' || finish === 'stop') break;
      const controller = new AbortController();
      let [steps, pieces] = [0, 0];
      const onStep = () => how === 'abort' && steps++ === after && controller.abort();
      const maxTokens = Math.min(how === 'limit' ? after : TOTAL, TOTAL - resume.length);
      const { signal } = controller;
      for await (const piece of generate(model, {
        ...options,
        resume,
        maxTokens,
        onStep,
        signal,
      })) {
        [text, resume, finish] = [text + piece.text, resume.concat(piece.tokens), piece.finish];
        if (how === 'break' && pieces++ === after) break;
      }
      resumes++;
    }
    assert.deepEqual([text, finish], [whole.text, whole.finish]);
  }
  const property = fc.asyncProperty(
    fc.nat(),
    words,
    words,
    cuts,
    fc.boolean(),
    fc.boolean(),
    check,
  );
  await fc.assert(property, { seed: 4, numRuns: 300 });
  assert.ok(rewinds > 100 && resumes > 600, `${[rewinds, resumes]}`);
});
