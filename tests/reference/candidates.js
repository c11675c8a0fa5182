import {
  clamp,
  count,
  entropy,
  isExact,
  isNear,
  normalise,
  range,
  SLACK,
  sum,
  TOLERANCE,
} from './math.js';

const MASKED = Math.fround(-1e30);
const VERY_LARGE = 1e140;

/** An error with the code that the library's would have. */
const failure = (code, message) => Object.assign(new Error(message), { code });

const byRank = (a, b) => b.logit - a.logit || a.id - b.id;

/**
 * The survivors of a row in rank order, with the operations that stages are written in.
 *
 * A token's current logit is `token.logit / temperature`. Leaving the division until logits are
 * compared means that no temperature overflows or changes rank.
 */
export class Candidates {
  temperature = 1;
  /** The temperature that the current stage applied. */
  applied = 1;
  /** Why an evaluation within the tolerance could keep another set. */
  doubts = [];
  /** Whether rounding decides the order, though not the set or the probabilities. */
  closeOrder = false;

  constructor(row, { tokenCount = Infinity, allowed, nan, infinityIsFinite }) {
    const isAllowed = (id) => !allowed || (allowed[id >> 5] >>> (id & 31)) & 1;
    const offered = range(Math.min(row.length, tokenCount)).filter(isAllowed);
    const firstNaN = offered.find((id) => Number.isNaN(row[id]));
    if (firstNaN !== undefined && nan !== 'mask') throw failure('NAN_LOGIT', `NaN at ${firstNaN}`);

    const unmasked = offered.filter((id) => row[id] > MASKED);
    const infinite = unmasked.filter((id) => row[id] === Infinity);
    this.infinite = this.mayRunAgain = infinite.length > 0 && !infinityIsFinite;
    // `noise` bounds the rounding in an adjusted logit. Equal `path`s give equal logits however
    // they are rounded.
    const token = (id, logit) => ({ id, logit, noise: 0, path: logit });
    this.replace(
      this.infinite
        ? infinite.map((id) => token(id, 0))
        : unmasked.map((id) => token(id, Math.min(row[id], VERY_LARGE))),
    );
    this.inputCount = this.length;
  }

  get length() {
    return this.tokens.length;
  }

  ids() {
    return this.tokens.map(({ id }) => id);
  }

  /** l − l₁ for each of `tokens`, which are in rank order. */
  gaps(tokens = this.tokens) {
    return tokens.map(({ logit }) => (logit - tokens[0].logit) / this.temperature);
  }

  /** The softmax over `tokens`. */
  probs(tokens = this.tokens) {
    return normalise(this.gaps(tokens).map(Math.exp));
  }

  logProbs() {
    const gaps = this.gaps();
    const logTotal = Math.log(sum(gaps.map(Math.exp)));
    return gaps.map((gap) => gap - logTotal);
  }

  entropy() {
    return entropy(this.probs());
  }

  doubtIf(condition, reason) {
    if (condition) this.doubts.push(reason);
  }

  replace(tokens) {
    if (tokens.length === 0) throw failure('NO_CANDIDATES', 'every token is masked');
    this.tokens = tokens.toSorted(byRank);
  }

  keepFirst(length) {
    this.tokens = this.tokens.slice(0, Math.max(length, 1));
  }

  keepRanks(ranks) {
    this.replace(ranks.map((rank) => this.tokens[rank]));
  }

  ban(ids) {
    const banned = new Set(ids);
    this.replace(this.tokens.filter(({ id }) => !banned.has(id)));
  }

  /** How many tokens have p ≥ threshold. The first `settled` stay whatever the answer. */
  countAtLeast(threshold, settled) {
    const probs = this.probs();
    const isClose = (p) => isNear(p, threshold) && !isExact(p, threshold);
    this.doubtIf(
      probs.slice(Math.max(settled, 1)).some(isClose),
      'a probability is at the threshold',
    );
    return count(probs, (p) => p >= threshold * (1 - SLACK));
  }

  keepAtLeast(threshold, minKeep = 1) {
    this.keepFirst(Math.max(this.countAtLeast(threshold, minKeep), minKeep));
  }

  /**
   * Keeps l ≥ l₁ − width. Gaps within `margin` of that are in doubt, except a tie with the top and,
   * if the width is `exact`, a logit that is on the cutoff with no rounding.
   */
  keepWithin(width, { minKeep = 1, margin = TOLERANCE * Math.max(width, 1), exact = false } = {}) {
    const gaps = this.gaps();
    const top = this.tokens[0].logit;
    const isOnIt = ({ logit, noise }) =>
      exact && noise === 0 && logit === top - width && logit + width === top;
    const isClose = (gap, rank) =>
      rank >= minKeep && gap < 0 && Math.abs(gap + width) < margin && !isOnIt(this.tokens[rank]);
    this.doubtIf(gaps.some(isClose), 'a logit is at the cutoff');
    this.keepFirst(
      Math.max(
        count(gaps, (gap) => gap >= -width),
        minKeep,
      ),
    );
  }

  divideBy(temperature) {
    this.applied = temperature;
    if (temperature === 0) this.keepFirst(1);
    else
      this.temperature = clamp(this.temperature * temperature, Number.MIN_VALUE, Number.MAX_VALUE);
  }

  /**
   * Changes logits to `(l ≤ 0 ? l·repeat : l/repeat) + add`.
   * @param {Map<number, { repeat?: number, add: number }>} changes by token id
   */
  adjust(changes) {
    if (this.infinite) return;
    const adjusted = (token) => {
      const { repeat = 1, add = 0 } = changes.get(token.id) ?? {};
      if ((repeat === 1 && add === 0) || token.logit === VERY_LARGE) return token;
      const scaled = token.logit <= 0 ? token.logit * repeat : token.logit / repeat;
      const shift = add * this.temperature;
      const logit = scaled + shift;
      // Short binary fractions add without rounding, so their ties are real ones.
      const terms = [token.logit, scaled, shift, logit];
      const exact =
        this.temperature === 1 &&
        terms.every((x) => Number.isInteger(x * 256) && Math.abs(x) < 2 ** 32);
      const size = sum([...terms, this.tokens[0].logit].map(Math.abs));
      const noise = token.noise * Math.max(repeat, 1 / repeat) + (exact ? 0 : 1e-14 * size);
      return { id: token.id, logit, noise, path: `${token.path} ${repeat} ${shift}` };
    };
    this.replace(this.tokens.map(adjusted));
    this.doubtIf(
      this.tokens.some(({ logit }) => !Number.isFinite(logit)),
      'a logit overflows',
    );
    const canSwap = (a, b) => a.path !== b.path && a.logit - b.logit < a.noise + b.noise;
    this.doubtIf(
      this.tokens.slice(1).some((token, rank) => canSwap(this.tokens[rank], token)),
      'rounding decides the order of adjusted logits',
    );
  }

  /** A large offset or a low temperature can magnify an adjustment's rounding until it shows. */
  checkNoise() {
    const [top, ...rest] = this.tokens;
    const shows = (token) => {
      const noise = (top.noise + token.noise) / this.temperature;
      const gap = (token.logit - top.logit) / this.temperature;
      return token.path !== top.path && noise > TOLERANCE / 10 && !(gap + noise < -800);
    };
    this.doubtIf(rest.some(shows), 'rounding in an adjusted logit shows in its probability');
  }
}
