// A model that can be rewound, forked and read in batches, from any ONNX decoder with a cache.
import { MAX_VOCAB, checkInteger, checkTokens, mustBe } from '../../core/checks.js';
import { SieveError } from '../../core/errors.js';
import { Batches } from './batches.js';
import { Graph } from './graph.js';
import { History } from './history.js';
import { probePasses } from './probes.js';

/** @import { Row } from '../../core/types.js' */
/** @import { Forward } from './graph.js' */
/** @import { BatchRead, BuiltInSequence, ModelMembers, ReadyModel, Sequence } from './types.js' */

/** @typedef {{ history: History, tokens: number[], count: number }} Append */

/** More tokens to read again than this get a pass of their own, which leaves a new checkpoint. */
const LONGEST_REPLAY = 8;
const LONGEST_PASS = 256;

/**
 * @param {Forward} forward
 * @param {ModelMembers & { endTokens: number[] }} members
 * @returns {ReadyModel}
 */
export function cachedModel(forward, members) {
  const { shortContextLength = Infinity } = members;
  const graph = new Graph(forward);
  // Padding could take a short text past the length at which LongRoPE changes.
  const batches = new Batches(graph, shortContextLength === Infinity);
  /** @type {WeakMap<Sequence, History>} */
  const histories = new WeakMap();
  /** @type {Set<History>} those that may hold tensors */
  const inUse = new Set();
  /** @type {Awaited<ReturnType<typeof probePasses>> | undefined} */
  let probed;
  /** @type {Promise<unknown>} */
  let lastCall = Promise.resolve();
  let openCalls = 0;

  /**
   * Calls wait for each other, since an aborted loop ends before its last pass does.
   * @template T
   * @param {() => T | Promise<T>} action
   */
  function inOrder(action) {
    openCalls++;
    const result = lastCall.then(action).finally(() => openCalls--);
    lastCall = result.catch(() => {});
    return result;
  }

  /** @param {() => void} action */
  const whenIdle = (action) => void (openCalls > 0 ? inOrder(action) : action());

  /**
   * Brings a cache to within a few tokens of its history, and says what is left to read.
   * @param {Append} append
   */
  async function catchUp({ history, tokens, count }) {
    const isLong = history.tokens.length + tokens.length > shortContextLength;
    if (isLong && history.cachedLength <= shortContextLength) history.cutCache(0);
    const leastEnd = isLong ? shortContextLength + 1 : 0;
    while (history.tokens.length - history.cachedLength > LONGEST_REPLAY) {
      if (history.tokens.length < leastEnd) break;
      const end = Math.max(history.cachedLength + LONGEST_PASS, leastEnd);
      await graph.run([
        { history, ids: history.tokens.slice(history.cachedLength, end), count: 1 },
      ]);
    }
    return { history, ids: history.tokens.slice(history.cachedLength).concat(tokens), count };
  }

  /**
   * @param {History} history
   * @param {number} length
   */
  function rewind(history, length) {
    if (history.cachedLength > shortContextLength && length <= shortContextLength) {
      history.cutCache(0);
    }
    history.rewind(length);
  }

  /**
   * @param {Append[]} appends
   * @returns {Promise<Row[][]>}
   */
  async function appendAll(appends) {
    const lengths = appends.map(({ history }) => history.tokens.length);
    try {
      const reads = [];
      for (const append of appends) reads.push(await catchUp(append));
      const rows = await batches.run(reads);
      for (const { history, tokens } of appends) for (const id of tokens) history.tokens.push(id);
      model.dtype = graph.dtype;
      return rows;
    } catch (error) {
      appends.forEach(({ history }, i) => rewind(history, lengths[i]));
      throw error;
    }
  }

  /** @type {(read: BatchRead) => Append} */
  function checkRead({ sequence, tokens, count }) {
    const history = histories.get(sequence);
    if (!history) throw mustBe('sequence', 'the model or one of its forks', sequence);
    const ids = checkTokens('tokens', tokens, MAX_VOCAB, 'BAD_TOKEN');
    inUse.add(history);
    return { history, tokens: ids, count: checkInteger('count', count, 1, ids.length) };
  }

  /** @param {BatchRead[]} reads */
  const readBatch = (reads) =>
    inOrder(async () => {
      if (!Array.isArray(reads)) throw mustBe('reads', 'an array', reads);
      if (new Set(reads.map(({ sequence }) => sequence)).size < reads.length) {
        throw new SieveError('INVALID_OPTION', 'a batch names a sequence twice; fork it');
      }
      return appendAll(reads.map(checkRead));
    });

  /** @param {History} history */
  function free(history) {
    history.rewind(0);
    inUse.delete(history);
  }

  /**
   * @param {History} history
   * @returns {BuiltInSequence}
   */
  function sequenceOf(history) {
    /** @type {BuiltInSequence} */
    const sequence = {
      tokens: history.tokens,
      passEnds: history.passes.ends,
      read: async (tokens, count) => (await readBatch([{ sequence, tokens, count }]))[0],
      rewind: (length) =>
        inOrder(() => rewind(history, checkInteger('length', length, 0, history.tokens.length))),
      fork() {
        if (openCalls > 0) throw new SieveError('BAD_STATE', 'fork was called during another call');
        return sequenceOf(history.fork());
      },
      dispose: () => whenIdle(() => free(history)),
    };
    histories.set(sequence, history);
    inUse.add(history);
    return sequence;
  }

  /** @type {ReadyModel} */
  const model = Object.assign(sequenceOf(new History()), members, {
    readBatch,

    /** @param {number} length */
    cacheBytes: (length) =>
      graph.cacheSize && graph.cacheSize.fixed + length * graph.cacheSize.perPosition,

    /** @this {ModelMembers} the model, or a copy of its members */
    async prepare() {
      const found = await inOrder(async () => (probed ??= await probePasses(graph)));
      this.mixesPositions ??= found.mixesPositions;
      this.mixesByRounding ??= found.mixesByRounding;
      if (found.givesLastRowOnly) this.maxRows ??= 1;
      this.rewindsFreely = graph.rewindsFreely;
      this.dtype ??= graph.dtype;
    },

    dispose: () =>
      whenIdle(() => {
        inUse.forEach(free);
        graph.scratch.freeIfOver(0);
      }),
  });
  // A copy such as { ...model, read } must get every pass, so it gets no forks.
  return Object.defineProperties(model, {
    fork: { enumerable: false },
    readBatch: { enumerable: false },
  });
}
