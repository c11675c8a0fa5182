// Has the model add to one reply at a time, and keeps what the page says about its progress.
import { usesGeometry } from '../data/scene.js';
import { replyName } from '../state/names.js';
import { messageOf } from '../ui/dom.js';
import { tokenCount } from '../ui/format.js';
import { fetchEmbeddings } from './embeddings.js';
import { SUPERSEDED, runModel } from './model-worker.js';
import { branch, emptyReply, grown, hasEnded, parentOf, replyTo } from './replies.js';

/** @import { Shelf } from '../state/shelf.js' */
/** @import { Report } from './messages.js' */
/** @import { Recipe } from './replies.js' */

const STALL_SECONDS = 20;

/** @param {number} bytes */
const megabytes = (bytes) => Math.round(bytes / 1e6);

export class Writer {
  /** What the fields below are about. @type {Recipe | undefined} */
  recipe;
  status = '';
  problem = '';
  /** The share that has been downloaded, or NaN if unknown. @type {number | undefined} */
  progress;
  /** @type {import('./messages.js').Tentative | undefined} */
  tentative;
  /** @type {AbortController | undefined} */
  #running;
  #stallTimer = 0;
  #shelf;
  #onChange;

  /**
   * @param {Shelf} shelf
   * @param {() => void} onChange
   */
  constructor(shelf, onChange) {
    this.#shelf = shelf;
    this.#onChange = onChange;
  }

  get isBusy() {
    return this.#running !== undefined;
  }

  stop() {
    this.#running?.abort();
    this.#finish('Stopped.');
  }

  /** @param {Recipe} root of a tree that is about to be deleted */
  stopIfWriting(root) {
    if (this.isBusy && this.recipe && replyName({ ...this.recipe, picks: [] }) === replyName(root))
      this.stop();
  }

  /** @type {(status: string, problem?: string) => void} */
  #finish(status, problem = '') {
    clearTimeout(this.#stallTimer);
    this.#running = this.progress = this.tentative = undefined;
    Object.assign(this, { status, problem });
    this.#onChange();
  }

  /**
   * Stops what is being written, and brings this reply to a length.
   * @param {Recipe} recipe
   * @param {number} length
   */
  async write(recipe, length) {
    this.#running?.abort(SUPERSEDED);
    const { signal } = (this.#running = new AbortController());
    Object.assign(this, {
      recipe,
      status: 'Starting the model…',
      problem: '',
      progress: NaN,
      tentative: undefined,
    });
    this.#onChange();
    const before = replyTo(this.#shelf, recipe);
    try {
      await this.#grow(recipe, length, signal);
      const isSame = before === replyTo(this.#shelf, recipe);
      if (!signal.aborted)
        this.#finish(isSame ? 'The same settings give the same reply.' : 'Done.');
    } catch (error) {
      if (!signal.aborted) this.#finish('', `Nothing more was written: ${messageOf(error)}.`);
    }
  }

  /** @type {(recipe: Recipe, length: number, signal: AbortSignal) => Promise<void>} */
  async #grow(recipe, length, signal) {
    const shelf = this.#shelf;
    const lastPick = recipe.picks.at(-1);
    // A link holds only the recipe, so the reply that was picked from is written first.
    if (lastPick && !replyTo(shelf, recipe)) {
      const [index, token] = lastPick;
      await this.#grow(parentOf(recipe), index + 1, signal);
      const parent = replyTo(shelf, parentOf(recipe));
      if (!parent?.tokens[index] || parent.tokens[index].id === token) {
        throw new Error(
          `here the reply differs from the link’s before its pick at step ${index + 1}`,
        );
      }
      branch(shelf, parent, index, token);
    }

    let reply = replyTo(shelf, recipe) ?? emptyReply(recipe);
    const { tokens } = reply;
    if (hasEnded(reply) || tokens.length >= length) return;
    /** @param {Report} report */
    const follow = (report) => {
      this.#note(report);
      if (report.type === 'written') {
        const next = grown(reply, report.written);
        shelf.put(reply.name, (reply = next.reply), next.records);
      }
      this.#onChange();
    };
    /** @param {number} count of the reply's first tokens */
    async function startAt(count) {
      const step = count > 0 ? await shelf.bulk(tokens[count - 1].step) : undefined;
      if (count > 0 && !step) throw new Error('this browser no longer holds the reply’s steps');
      return { ids: tokens.slice(0, count).map(({ id }) => id), step };
    }
    const [fromPick, fromEnd] = [
      await startAt(lastPick ? lastPick[0] + 1 : 0),
      await startAt(tokens.length),
    ];
    signal.throwIfAborted();
    const embeddings = usesGeometry(recipe.chain)
      ? await fetchEmbeddings(follow, signal)
      : undefined;
    await runModel({ recipe, length, fromPick, fromEnd, embeddings }, follow, signal);
  }

  /** @param {Report} report */
  #note(report) {
    clearTimeout(this.#stallTimer);
    this.problem = '';
    this.tentative = report.type === 'tentative' ? report : undefined;
    if (report.type === 'download') {
      const { what, loaded, total } = report;
      const amount = total > 3e6 ? `: ${megabytes(loaded)} of ${megabytes(total)} MB` : '…';
      this.status = `Downloading ${what}${amount}`;
      this.progress = loaded / total;
      this.#stallTimer = window.setTimeout(() => {
        this.problem = `The download has stalled: nothing has come for ${STALL_SECONDS} seconds. Wait, or press Stop and try again.`;
        this.#onChange();
      }, 1000 * STALL_SECONDS);
    } else if (report.type === 'downloaded' || report.type === 'reading') {
      this.status =
        report.type === 'reading'
          ? `Reading the prompt’s ${tokenCount(report.tokens)}…`
          : 'Starting the model…';
      this.progress = NaN;
    } else {
      this.status = report.type === 'repeating' ? 'Going over the reply so far…' : 'Writing…';
      this.progress = undefined;
    }
  }
}
