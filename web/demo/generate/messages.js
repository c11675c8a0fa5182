// Types only: what the page and the worker say to each other.

/** @import { Recipe, Reply, ReplyToken, StepRecord } from './replies.js' */

/**
 * @typedef {{ ids: number[], step?: StepRecord }} Start a reply's first tokens, and the last one's step
 *
 * @typedef {object} Request
 * @property {Recipe} recipe
 * @property {number} length how many tokens the reply is to have
 * @property {Start} fromPick the reply up to the user's last pick; empty if there is none
 * @property {Start} fromEnd the whole reply so far
 * @property {import('logit-sieve').Embeddings} [embeddings]
 *
 * @typedef {Omit<ReplyToken, 'step' | 'drawn'> & { record: StepRecord, notSpeculating?: string }} WrittenStep
 * @typedef {Partial<Reply> & { steps?: WrittenStep[] }} Written steps to add, and fields to replace
 * @typedef {{ ids: number[], withdrawn: string[] }} Tentative
 *
 * @typedef {{ type: 'download', what: string, loaded: number, total: number }
 *   | { type: 'downloaded' | 'repeating' | 'done' }
 *   | { type: 'reading', tokens: number }
 *   | ({ type: 'tentative' } & Tentative)
 *   | { type: 'written', written: Written }
 *   | { type: 'failed', message: string }} Report
 *
 * @typedef {ReturnType<typeof import('logit-sieve/generate').transformersModel>} Model
 *
 * @typedef {object} Job a request, ready to run
 * @property {Model} model
 * @property {import('logit-sieve').Sampler} sampler with the prompt as its history
 * @property {number[]} promptIds
 * @property {(report: Report) => void} send
 * @property {AbortSignal} [signal]
 */

export {};
