// Types only: what the page and the worker say to each other.

/** @import { Recipe, ReplyToken, StepRecord } from './replies.js' */

/**
 * @typedef {object} Request
 * @property {Recipe} recipe
 * @property {number} maxTokens how many to add
 * @property {number[]} replyIds the reply so far
 * @property {StepRecord} [lastStep] that of the last of them
 * @property {number} pairs how many a comparison has so far
 * @property {import('logit-sieve').Embeddings} [embeddings]
 *
 * @typedef {Omit<ReplyToken, 'step' | 'drawn'> & { record: StepRecord }} WrittenStep
 * @typedef {{ promptIds: number[], steps?: WrittenStep[], pair?: { tried: string, independent: string } }} Written
 *
 * @typedef {{ type: 'download', what: string, loaded: number, total: number }
 *   | { type: 'downloaded' }
 *   | { type: 'reading', tokens: number }
 *   | { type: 'tentative', ids: number[], withdrawn: string[] }
 *   | ({ type: 'written' } & Written)
 *   | { type: 'done' }
 *   | { type: 'failed', message: string }} Report
 */

export {};
