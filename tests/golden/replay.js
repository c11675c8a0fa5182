// Runs a script of sampler commands (see README.md here) on the wasm, in Node or a browser.
//
//   const results = await replay(script, library, async (name) => Float32Array of a recorded row);
//   assert.deepEqual(results, expectedResults(script));
//
// `library` is the logit-sieve module. tests/native/replay.c does the same natively.
import { createVocabulary } from '../../web/text/index.js';

export const ROW_RULES = 'peaked broad flat ties equal ascending masked offset infinite'.split(' ');

/** Whole numbers below 2^16. */
function generator(seed) {
  let state = seed;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 16;
}

export function rowByRule(rule, seed, length) {
  const next = generator(seed);
  return Float32Array.from({ length }, (_, i) => {
    const [a, b, c] = [next(), next(), next()];
    const peaked = (a + b) / 16384 + (c % 128 === 0 ? c / 4096 : 0);
    switch (rule) {
      case 'broad':
        return (a + b + c) / 8192 - 12;
      case 'flat':
        return a / 65536;
      case 'ties':
        return a % 5;
      case 'equal':
        return 1;
      case 'ascending':
        return i / 1024;
      case 'masked':
        return c % 8 === 0 ? peaked : c % 2 ? -Infinity : -3.4028234663852886e38;
      case 'offset':
        return peaked + 1048576;
      case 'infinite':
        return a % 64 === 0 ? Infinity : a % 64 === 1 ? NaN : peaked;
      default:
        return peaked;
    }
  });
}

export const CORPUS = 'ab AB<a>b ÉéΣς猫a😀b';

/** Each byte of the corpus, and then pieces of it that take no heed of characters. */
export function vocabularyByRule(count, seed) {
  const corpus = new TextEncoder().encode(CORPUS);
  const next = generator(seed);
  const tokens = Array.from({ length: count }, (_, id) => {
    const [start, length] = id < corpus.length ? [id, 1] : [next() % corpus.length, next() % 6];
    return corpus.slice(start, start + length);
  });
  return createVocabulary(tokens);
}

/** Cuts some survivors, moves some, and leaves the rest. */
export function customRule({ ids, logits, history, replyLength }) {
  ids.forEach((id, rank) => {
    const fate = (id + history.length + replyLength) % 4;
    if (fate === 0 && rank > 0) logits[rank] = -Infinity;
    if (fate === 1) logits[rank] = logits[rank] / 2 + (rank % 3);
  });
}

function allowedByRule(seed, percent, length) {
  const next = generator(seed);
  const words = new Int32Array(Math.ceil(length / 32));
  for (let i = 0; i < 32 * words.length; i++) {
    if (next() % 100 < percent) words[i >> 5] |= 1 << (i & 31);
  }
  return words;
}

const typeOf = (STAGES, code) => Object.keys(STAGES).find((type) => STAGES[type].code === code);

const fromHex = (word) => decodeURIComponent(word.slice(1).replace(/../g, '%$&'));

function sequencesIn(numbers) {
  const sequences = [];
  while (numbers.length > 0) sequences.push(numbers.splice(0, numbers.shift()));
  return sequences;
}

/** The stage that the arguments of sieve_chain_add_named stand for. */
function decodeNamed(STAGES, [code, , ...words]) {
  const stage = { type: typeOf(STAGES, Number(code)) };
  while (words.length > 0) {
    const [name, kind, count] = words.splice(0, 3);
    const values = words.splice(0, count).map(kind.startsWith('text') ? fromHex : Number);
    const { type, choices } = STAGES[stage.type].params[name];
    if (type === 'sequences') {
      stage[name] = [...(stage[name] ?? []), ...(kind === 'texts' ? values : sequencesIn(values))];
    } else if (type === 'biases') {
      stage[name] = {};
      for (let i = 0; i < count; i += 2) stage[name][values[i]] = values[i + 1];
    } else {
      const scalars = {
        function: customRule,
        boolean: values[0] === 1,
        choice: choices?.[values[0]],
      };
      stage[name] = scalars[type] ?? (kind.endsWith('s') ? values : values[0]);
    }
  }
  return stage;
}

/** The stage that the C API's code and numbers stand for. */
function decodeStage(STAGES, code, numbers) {
  const type = typeOf(STAGES, code);
  if (type === 'logitBias') {
    const stage = { type, bias: {}, ban: [] };
    for (let i = 0; i < numbers.length; i += 2) {
      if (numbers[i + 1] === -Infinity) stage.ban.push(numbers[i]);
      else stage.bias[numbers[i]] = numbers[i + 1];
    }
    return stage;
  }
  const stage = { type };
  for (const [key, info] of Object.entries(STAGES[type].params)) {
    if (numbers.length === 0) break;
    if (info.type === 'sequences') {
      stage[key] = sequencesIn(numbers);
    } else {
      stage[key] = info.choices ? info.choices[numbers.shift()] : numbers.shift();
    }
  }
  return stage;
}

/** FNV-1a over the arrays' bytes. */
function hash(...arrays) {
  let value = 0x811c9dc5;
  for (const { buffer, byteOffset, byteLength } of arrays) {
    for (const byte of new Uint8Array(buffer, byteOffset, byteLength)) {
      value = Math.imul(value ^ byte, 0x01000193);
    }
  }
  return (value >>> 0).toString(16).padStart(8, '0');
}

function step(sampler, tokenCount, row, options) {
  try {
    const { ids, probs } = sampler.filter(row, options);
    const { stages, cutBy } = sampler.trace(row, options);
    const figures = stages.flatMap((s) => [
      s.kept,
      s.mass,
      s.entropy,
      s.cutoff ?? 0,
      s.temperature,
    ]);
    const traced = hash(Float64Array.from(figures), cutBy.subarray(0, tokenCount));
    return `${sampler.sample(row, options)} ${ids.length} ${hash(ids, probs)} ${traced}`;
  } catch (error) {
    if (error.name !== 'SieveError') throw error;
    return error.code;
  }
}

export const expectedResults = (script) =>
  [...script.matchAll(/^(?:step|save) = (.*)$/gm)].map((m) => m[1]);

export async function replay(script, { createSampler, STAGES }, recordedRow) {
  const results = [];
  let chain, embeddings, vocabulary, sampler, tokenCount, row, options;
  for (const line of script.split('\n')) {
    const [command, ...words] = line.split(' ');
    const numbers = words.map(Number);
    if (command === 'case') {
      chain = [];
      embeddings = vocabulary = undefined;
    } else if (command === 'vocabulary') {
      vocabulary = vocabularyByRule(...numbers);
    } else if (command === 'named') {
      chain.push(decodeNamed(STAGES, words));
    } else if (command === 'stage') {
      chain.push(decodeStage(STAGES, numbers[0], numbers.slice(2)));
    } else if (command === 'table') {
      embeddings = {
        dim: numbers[1],
        data: rowByRule(words[2], numbers[3], numbers[0] * numbers[1]),
      };
    } else if (command === 'sampler') {
      const [vocabSize, , , maskNan, maxHistory] = numbers;
      tokenCount = numbers[1];
      const nan = maskNan ? 'mask' : 'error';
      const seed = BigInt(words[2]);
      sampler?.dispose();
      sampler = await createSampler({
        vocabSize,
        tokenCount,
        seed,
        nan,
        maxHistory,
        chain,
        embeddings,
        vocabulary,
      });
    } else if (command === 'accept') {
      sampler.accept(numbers.slice(2), { prompt: numbers[0] === 1 });
    } else if (command === 'fork') {
      sampler = sampler.fork();
    } else if (command === 'try') {
      const spacing = numbers[2] ? 'even' : 'stratified';
      sampler = sampler.tries(numbers[1], { spacing })[numbers[0]];
    } else if (command === 'save') {
      const bytes = sampler.save();
      sampler.reset({ seed: 0 });
      sampler.restore(bytes);
      results.push(`${bytes.length} ${hash(bytes)}`);
    } else if (command === 'row') {
      const { vocabSize } = sampler;
      row =
        words[0] === 'file'
          ? await recordedRow(words[1])
          : rowByRule(words[0], numbers[1], vocabSize);
      options = {};
    } else if (command === 'allow') {
      options = { allowed: allowedByRule(numbers[0], numbers[1], sampler.vocabSize) };
    } else if (command === 'step') {
      results.push(step(sampler, tokenCount, row, options));
    } else if (command !== '') {
      throw new Error(`unknown command: ${line}`);
    }
  }
  return results;
}
