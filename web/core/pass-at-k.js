import { checkInteger } from './checks.js';

/**
 * The chance that at least one of k tries is right, estimated without bias from n samples of which
 * c were right (Chen et al. 2021): 1 - C(n - c, k) / C(n, k).
 * @param {number} n
 * @param {number} c
 * @param {number} k
 */
export function passAtK(n, c, k) {
  checkInteger('n', n, 1, 1e9);
  checkInteger('c', c, 0, n);
  checkInteger('k', k, 1, n);
  if (n - c < k) return 1;
  // The ratio is symmetric in c and k, so the shorter product serves.
  const [fewer, more] = c < k ? [c, k] : [k, c];
  let logAllWrong = 0;
  for (let i = 0; i < fewer && logAllWrong > -40; i++) logAllWrong += Math.log1p(-more / (n - i));
  return 0 - Math.expm1(logAllWrong);
}
