// Takes the typesetting out of an answer, so that LaTeX, Markdown and Unicode spell it alike.

const WRAPPER =
  /\\(?:text(?:bf|it|rm|normal)?|math(?:bf|it|rm)|mbox|operatorname|boldsymbol|bm)\s*\{([^{}]*)\}/g;
const THIN_SPACE = String.raw`(?:\\[,; ]|~|[\u00a0\u2009\u202f])`;
const GROUP_GAP = new RegExp(
  String.raw`(?<=(?<![\w.^])\d{1,3})(?:${THIN_SPACE}| )(?=\d{3}(?!\d))`,
  'g',
);
const SPACING = new RegExp(String.raw`${THIN_SPACE}|\\:|\\q?quad\b`, 'g');
const ARGUMENT = String.raw`\s*(\{(?:[^{}]|\{[^{}]*\})*\}|\\[a-z]+|\w)`;
const FRACTION = new RegExp(String.raw`\\frac${ARGUMENT}(?:${ARGUMENT})?`, 'g');

/** @type {Record<string, string>} */
const SIGNS = { lt: '<', gt: '>', in: '∈', cup: '∪', pm: '±', approx: '≈' };

/** @param {string} [argument] */
const braced = (argument = '') => (/^$|^\{/.test(argument) ? argument : `{${argument}}`);

/** @type {[RegExp, string | ((...match: string[]) => string)][]} in order */
const REWRITES = [
  // A row break, whose backslashes must not pair up with what follows.
  [/\\\\/g, ';\n'],
  // Square metres, where 48m^2 might be algebra.
  [/(?<=\d)m(?=[²³])/g, ' m'],
  [/[⁻]?[⁰¹²³⁴-⁹]+/g, (power) => `^{${power.normalize('NFKC')}}`],
  [/[¼-¾⅐-⅞]/g, (glyph) => glyph.normalize('NFKC').replace(/(.+)⁄(.+)/, '\\frac{$1}{$2}')],
  [/[！-～]/g, (wide) => wide.normalize('NFKC')],
  [/−|(?<![\w)]|\d )–(?=[\d$])/g, '-'],
  [/⁄/g, '/'],
  [/π/g, '\\pi '],
  [/∞/g, '\\infty '],
  [/(?<![\\a-z])sqrt\(([^()]*)\)/g, '\\sqrt{$1}'],
  [/√\s*(?:\(([^()]*)\)|(\d+|\w))/g, '\\sqrt{$1$2}'],
  [/×|·|\\cdot\b/g, '\\times '],
  [/(?<=\d),\\! *(?=\d{3})/g, ','],
  [/\\(?:left|right|[bB]igg?[lr]?|displaystyle)(?![a-zA-Z])|\\[()[\]!]/g, ''],
  [/\\([$%])/g, '$1'],
  [/\^\s*(?:\{\s*\\circ\s*\}|\\circ\b)|\\degree\b/g, '°'],
  [/ ?\{([,.]) ?\}/g, '$1'],
  [GROUP_GAP, ','],
  [SPACING, ' '],
  [/\\[dtc]frac/g, '\\frac'],
  [FRACTION, (_, top, bottom) => `\\frac${braced(top)}${braced(bottom)}`],
  [/\\sqrt\s*(\w)/g, '\\sqrt{$1}'],
  [/\\(?:le|leq|leqslant)(?![a-z])|<=/g, '≤'],
  [/\\(?:ge|geq|geqslant)(?![a-z])|>=/g, '≥'],
  [/\\neq?(?![a-z])|(?<= )!=/g, '≠'],
  [/\\(lt|gt|in|cup|pm|approx)(?![a-z])/g, (_, name) => SIGNS[name]],
];

/** @param {string} text */
export function respell(text) {
  let plain = text;
  for (const [pattern, by] of REWRITES) plain = plain.replace(pattern, /** @type {string} */ (by));
  // Twice, for a font inside a font.
  return plain.replace(WRAPPER, ' $1 ').replace(WRAPPER, ' $1 ');
}
