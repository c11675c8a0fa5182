// One step of a model, and what the library says about it. Every view's numbers come from here.
import { STAGES, createSampler } from 'logit-sieve';
import { percent } from '../ui/format.js';
import { tableFor } from './geometry.js';
import { Lexicon } from './lexicon.js';
import { memo } from './memo.js';
import { withThinkingTags } from './model.js';

/** @import { Chain, Sampler } from 'logit-sieve' */

/**
 * @typedef {object} Step
 * @property {Float32Array} logits
 * @property {Lexicon} lexicon
 * @property {string} [note] what a reader must know about the row
 * @property {string | null} [message] the user's message, in a chat
 * @property {string} [text] what stands just before the step
 * @property {number[]} [promptIds]
 * @property {number[]} [replyIds]
 * @property {number} [answer] the right token, where there is one
 * @property {boolean} [wasSought] found by a search for a difference between two methods
 * @property {import('./geometry.js').Geometry} [geometry] of the first few tokens
 * @property {import('logit-sieve').Embeddings} [embeddings] the model's whole table
 */

/** @param {Chain} chain */
export const usesGeometry = (chain) =>
  chain.some(
    (stage) => 'geometry' in STAGES[stage.type].params && Reflect.get(stage, 'geometry') !== 0,
  );

/**
 * One toss would hide a stage that acts by chance, so it is shown as it acts.
 * @param {Chain} chain
 * @returns {Chain}
 */
const firing = (chain) =>
  chain.map((stage) => (chanceOfFiring(stage) ? { ...stage, probability: 1 } : stage));

/**
 * @param {import('logit-sieve').Stage} stage
 * @returns {number | undefined} undefined for a stage that always acts
 */
export const chanceOfFiring = (stage) =>
  STAGES[stage.type].random ? Reflect.get(stage, 'probability') : undefined;

/**
 * @param {Chain} chain
 * @returns {Chain}
 */
const withoutGeometry = (chain) =>
  chain.map((stage) => (usesGeometry([stage]) ? { ...stage, geometry: 0 } : stage));

export class Scene {
  #sampler;

  /** @param {Step} step */
  static async of(step) {
    const { logits, lexicon, geometry, promptIds = [], replyIds = [] } = step;
    const vocabSize = logits.length;
    const { vocabulary } = lexicon;
    const embeddings = geometry ? tableFor(geometry, vocabSize) : step.embeddings;
    const sampler = await createSampler({ vocabSize, vocabulary, embeddings, seed: 1 });
    sampler.accept(promptIds, { prompt: true });
    sampler.accept(replyIds);
    return new Scene(step, sampler);
  }

  /**
   * @param {Step} step
   * @param {Sampler} sampler
   */
  constructor(step, sampler) {
    this.step = step;
    this.#sampler = sampler;
    /** The unmasked tokens in rank order, with the model's own probabilities. */
    this.ranked = this.filter([]);
    /** From 0, by token id; -1 for a masked token. */
    this.ranks = new Int32Array(step.logits.length).fill(-1);
    this.ranked.ids.forEach((id, rank) => (this.ranks[id] = rank));
    this.lexicon = new Lexicon(step.lexicon.size, step.lexicon.vocabulary, step.logits);
    this.label = this.lexicon.label;
  }

  /** @param {Chain} chain */
  #using(chain) {
    const { geometry, embeddings } = this.step;
    const shown = firing(geometry || embeddings ? chain : withoutGeometry(chain));
    this.#sampler.setChain(withThinkingTags(shown));
    return this.#sampler;
  }

  /** @param {Chain} chain */
  filter(chain) {
    return this.#using(chain).filter(this.step.logits);
  }

  trace = memo((/** @type {Chain} */ chain) => this.#using(chain).trace(this.step.logits));

  /** By token id. Unlike a probability, ln p does not round to 0 far down the tail. */
  logProbs = memo(
    (/** @type {Chain} */ chain) => this.#using(chain).process(this.step.logits.slice()),
    12,
  );

  /**
   * What a reader must know about these stages on this step.
   * @param {Chain} chain
   */
  caveats(chain) {
    const known = this.step.geometry?.ids.length;
    const geometry = known
      ? `Only the top ${known} tokens have their real embedding geometry here; Top-W sees the others as unrelated to them.`
      : 'This step has no embeddings, so Top-W runs with geometry 0.';
    const tosses = chain.filter(chanceOfFiring).map((stage) => {
      const often = percent(Number(chanceOfFiring(stage)));
      return `${STAGES[stage.type].label} is shown as it fires, which it does on ${often} of steps.`;
    });
    const learns = chain.some(({ type }) => STAGES[type].last);
    return [
      usesGeometry(chain) && !this.step.embeddings && geometry,
      ...tosses,
      learns && 'A stage that learns from its draws is shown before the first.',
    ]
      .filter(Boolean)
      .join(' ');
  }

  dispose() {
    this.#sampler.dispose();
  }
}
