// Takes the typesetting out of an answer, so that LaTeX, Markdown and Unicode spell it alike.

const WRAPPER =
  /\\(?:text(?:bf|it|rm|normal)?|math(?:bf|it|rm)|mbox|operatorname|boldsymbol|bm)\s*\{([^{}]*)\}/g;
const THIN_SPACE = String.raw`(?:\\[,; ]|~|[\u00a0\u2009\u202f])`;
const GROUP_GAP = new RegExp(String.raw`(?<=\d)${THIN_SPACE}(?=\d{3}(?!\d))`, 'g');
const SPACING = new RegExp(String.raw`${THIN_SPACE}|\\:|\\q?quad\b`, 'g');
const ARGUMENT = String.raw`\s*(\{(?:[^{}]|\{[^{}]*\})*\}|\\[a-z]+|\w)`;
const FRACTION = new RegExp(String.raw`\\frac${ARGUMENT}(?:${ARGUMENT})?`, 'g');

/** @param {string} [argument] */
const braced = (argument = '') => (/^$|^\{/.test(argument) ? argument : `{${argument}}`);

/** @type {[RegExp, string | ((...match: string[]) => string)][]} in order */
const REWRITES = [
  // A row break, whose backslashes must not pair up with what follows.
  [/\\\\/g, ';\n'],
  [/[⁻]?[⁰¹²³⁴-⁹]+/g, (power) => `^{${power.normalize('NFKC')}}`],
  [/[¼-¾⅐-⅞]/g, (glyph) => glyph.normalize('NFKC').replace(/(.+)⁄(.+)/, '\\frac{$1}{$2}')],
  [/[！-～]/g, (wide) => wide.normalize('NFKC')],
  [/−|(?<![\w)]|\d )–(?=[\d$])/g, '-'],
  [/⁄/g, '/'],
  [/π/g, '\\pi '],
  [/∞/g, '\\infty '],
  [/√\s*(?:\(([^()]*)\)|(\d+|\w))/g, '\\sqrt{$1$2}'],
  [/×|·|\\cdot\b/g, '\\times '],
  [/\\(?:left|right|[bB]igg?[lr]?|displaystyle)(?![a-zA-Z])|\\[()[\]!]/g, ''],
  [/\\([$%])/g, '$1'],
  [/\^\s*(?:\{\s*\\circ\s*\}|\\circ\b)|\\degree\b/g, '°'],
  [/\{([,.])\}/g, '$1'],
  [GROUP_GAP, ','],
  [SPACING, ' '],
  [/\\[dtc]frac/g, '\\frac'],
  [FRACTION, (_, top, bottom) => `\\frac${braced(top)}${braced(bottom)}`],
  [/\\sqrt\s*(\w)/g, '\\sqrt{$1}'],
];

/** @param {string} text */
export function respell(text) {
  let plain = text;
  for (const [pattern, by] of REWRITES) plain = plain.replace(pattern, /** @type {string} */ (by));
  // Twice, for a font inside a font.
  return plain.replace(WRAPPER, ' $1 ').replace(WRAPPER, ' $1 ');
}

/**
 * What the last \boxed{} or \fbox{} holds, if it is closed. Empty ones, as a model repeats them
 * from its instructions, are passed over.
 * @param {string} text
 * @returns {string | undefined}
 */
export function lastBox(text) {
  const box = [...text.matchAll(/\\(?:boxed|fbox)(?:\s*\{(?!\s*\})| +([^\s{$]+))/g)].at(-1);
  if (!box || box[1]) return box?.[1];
  const rest = text.slice(box.index + box[0].length);
  let depth = 1;
  for (const { 0: mark, index } of rest.matchAll(/\\.|[{}]/gs)) {
    if (mark === '{') depth++;
    else if (mark === '}' && --depth === 0) return rest.slice(0, index);
  }
  return undefined;
}
