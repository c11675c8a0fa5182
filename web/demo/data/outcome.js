// What one method does to a step, after the page's temperature.
import { explain } from '../state/check-chain.js';
import { count, percent } from '../ui/format.js';
import { chanceOfFiring } from './scene.js';

/** @import { Stage } from 'logit-sieve' */
/** @import { Scene } from './scene.js' */

/** @typedef {NonNullable<ReturnType<typeof outcomeOf>['effect']>} Effect */

/** ln p is stored as float32, so a ratio that is in truth constant wobbles by about this much. */
const ROUNDING = 1e-3;

/**
 * Counts from the top, since survivors are few and a slider redraws every method.
 * @param {Uint32Array} ids in rank order
 * @param {Int8Array} cutBy
 * @param {number} kept
 */
function lastKeptRank(ids, cutBy, kept) {
  let rank = 0;
  for (let found = 0; found < kept && rank < ids.length; rank++) found += +(cutBy[ids[rank]] < 0);
  return rank - 1;
}

/**
 * Whether the survivors' chances changed by more than one common factor.
 * @param {Uint32Array} ids
 * @param {Float32Array} before ln p
 * @param {Float32Array} after
 */
function isReweighted(ids, before, after) {
  let shift;
  for (const id of ids) {
    if (after[id] === -Infinity) continue;
    shift ??= after[id] - before[id];
    if (Math.abs(after[id] - before[id] - shift) > ROUNDING) return true;
  }
  return false;
}

/** @type {(scene: Scene, value: number) => Float32Array} */
export const heated = (scene, value) => scene.logProbs([{ type: 'temperature', value }]);

/**
 * @param {Scene} scene
 * @param {number} temperature
 * @param {Stage} method
 */
export function outcomeOf(scene, temperature, method) {
  /** @type {Stage[]} */
  const chain = [{ type: 'temperature', value: temperature }, method];
  let trace;
  try {
    trace = scene.trace(chain);
  } catch (error) {
    return { failure: `Cannot run on this step: ${explain(error)}` };
  }
  const { cutBy, stages } = trace;
  const report = stages[1];
  const { ids } = scene.ranked;
  const before = heated(scene, temperature);
  const lastRank = lastKeptRank(ids, cutBy, report.kept);
  const onlyCuts = report.cutoff !== null && report.temperature === 1;
  const after = onlyCuts ? undefined : scene.logProbs(chain);
  const reweights = !!after && isReweighted(ids.subarray(0, lastRank + 1), before, after);

  const firing = chanceOfFiring(method);
  const gone = ids.length - report.kept;
  const cuts =
    gone === 0
      ? reweights
        ? 'only reweights'
        : 'changes nothing here'
      : lastRank === ids.length - 1
        ? `drops ${count(gone)}`
        : `keeps ${count(report.kept)}`;
  const tally = firing ? `${cuts}, on ${percent(firing)} of steps` : cuts;

  /** @param {number} id */
  const chance = (id) =>
    cutBy[id] >= 0
      ? 0
      : after
        ? Math.exp(after[id])
        : Math.min(1, Math.exp(before[id]) / report.mass);
  return { tally, effect: { ...report, cutBy, lastRank, reweights, chance } };
}
