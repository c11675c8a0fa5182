// The stages that depend on the row alone.
import {
  clamp,
  count,
  entropy,
  entropyGrain,
  entropyTerm,
  isExact,
  range,
  runningSums,
  runReaching,
  SLACK,
  sum,
  TOLERANCE,
} from './math.js';

/** The length of the shortest run of `probs` that reaches mass p and has minKeep tokens. */
function massCut(list, probs, p, minKeep) {
  const { length, least, most } = runReaching(probs, p);
  list.doubtIf(Math.max(least, minKeep) !== Math.max(most, minKeep), 'a mass is at the target');
  return clamp(minKeep, length, probs.length);
}

export function temperature(list, { value }) {
  list.divideBy(value);
}

export function topK(list, { k }) {
  if (k > 0) list.keepFirst(k);
}

export function topP(list, { p, minKeep = 1 }) {
  if (p < 1) list.keepFirst(massCut(list, list.probs(), p, minKeep));
}

export function minP(list, { p, minKeep = 1 }) {
  list.keepWithin(-Math.log(p * (1 - SLACK)), { minKeep });
}

export function entroP(list, { d = 0.5, lower = 0.7, upper = 2, gap = 7, rule = 'logit' }) {
  list.keepWithin(gap, { margin: TOLERANCE * gap, exact: list.temperature === 1 });
  const h = list.entropy();
  if (rule === 'logit') {
    list.keepWithin(d + h, { margin: TOLERANCE * (d + h) });
  } else {
    list.keepAtLeast(list.probs()[0] - (d + h));
  }
  list.divideBy(clamp(h, lower, upper));
}

/** H(q_k) for every k: with weights w, it is ln Σw + Σ(−w ln w) / Σw. */
function prefixEntropies(list) {
  const weights = list.gaps().map(Math.exp);
  const terms = runningSums(weights.map(entropyTerm));
  const afterFirst = runningSums(weights.with(0, 0));
  return afterFirst.map((mass, k) => Math.log1p(mass) + terms[k] / (1 + mass));
}

export function topH(list, { alpha = 0.4, rule = 'entropy' }) {
  if (rule === 'transformers') list.keepFirst(100);
  if (alpha === 1) return;
  const entropies =
    rule === 'entropy' ? prefixEntropies(list) : runningSums(list.probs().map(entropyTerm));
  const budget = alpha * entropies.at(-1);
  const margin = TOLERANCE * budget + entropyGrain(list.length);
  list.doubtIf(
    entropies
      .slice(1)
      .some((h) => Math.abs(h - budget) < margin && !(h > 0.1 && isExact(h, budget))),
    'an entropy is at the budget',
  );
  // A second token always adds entropy, even where float64 underflows to none.
  list.keepFirst(budget === 0 ? 1 : entropies.findLastIndex((h) => h <= budget * (1 + SLACK)) + 1);
}

export function typical(list, { p, minKeep = 1 }) {
  if (p === 1) return;
  const probs = list.probs();
  const h = entropy(probs);
  const excess = list.logProbs().map((logProb) => -logProb - h);
  const distance = excess.map(Math.abs);
  const order = range(list.length).sort((a, b) => distance[a] - distance[b] || a - b);
  const length = massCut(
    list,
    order.map((rank) => probs[rank]),
    p,
    minKeep,
  );

  // An error in H reorders tokens on opposite sides of it. On the likelier side, where the order
  // runs against rank, so does a rounding that makes two distances equal.
  const last = order[length - 1];
  const margin = TOLERANCE * Math.max(distance[last], 1);
  const canSwap = (rank) => {
    const apart = Math.abs(distance[rank] - distance[last]);
    if (list.tokens[rank].logit === list.tokens[last].logit) return false;
    if (Math.min(excess[rank], excess[last]) > margin) return false;
    return apart < (Math.max(excess[rank], excess[last]) < -margin ? 1e-12 : margin);
  };
  list.doubtIf(minKeep < list.length && order.some(canSwap), 'two tokens are equally typical');
  list.keepRanks(order.slice(0, length));
}

export function epsilon(list, { epsilon, minKeep = 1 }) {
  list.keepAtLeast(epsilon, minKeep);
}

export function eta(list, { epsilon, minKeep = 1 }) {
  list.keepAtLeast(Math.min(epsilon, Math.sqrt(epsilon) * Math.exp(-list.entropy())), minKeep);
}

export function topA(list, { a, minKeep = 1 }) {
  list.keepAtLeast(a * list.probs()[0] ** 2, minKeep);
}

export function pLess(list) {
  list.keepAtLeast(sum(list.probs().map((p) => p * p)));
}

export function topNSigma(list, { n }) {
  // Both sides of the rule scale with the temperature, so it is left out.
  const depths = list.tokens.map(({ logit }) => list.tokens[0].logit - logit);
  const mean = sum(depths) / list.length;
  const width = n * Math.sqrt(sum(depths.map((depth) => (depth - mean) ** 2)) / list.length);
  list.doubtIf(
    depths.some((depth) => Math.abs(depth - width) < TOLERANCE * width),
    'a logit is at the cutoff',
  );
  list.keepFirst(count(depths, (depth) => depth <= width));
}

export function xtc(list, { probability, threshold = 0.1, minKeep = 1, exempt = [] }, { coin }) {
  if (coin() >= probability) return;
  const dropped = list.countAtLeast(threshold, 1) - 1;
  const kept = list.tokens.filter(({ id }, rank) => rank >= dropped || exempt.includes(id));
  if (kept.length >= minKeep) list.replace(kept);
}

export function dynamicTemperature(list, { value, range, exponent = 1 }) {
  if (list.length === 1) return;
  const lowest = Math.max(0, value - range);
  const at = (h) => lowest + (value + range - lowest) * (h / Math.log(list.length)) ** exponent;
  const h = list.entropy();
  const grain = entropyGrain(list.length);
  list.doubtIf(
    at(h + grain) - at(Math.max(h - grain, 0)) > TOLERANCE * at(h),
    'rounding in a tiny entropy decides the temperature',
  );
  list.divideBy(at(h));
}
