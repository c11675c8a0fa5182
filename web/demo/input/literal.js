// Data as JSON, JavaScript or Python prints it. Nothing is evaluated: it is respelled as JSON5.
import JSON5 from 'json5';
import { InputError } from './input-error.js';

export const STRING = /"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\[^])*'/;
const PIECE = new RegExp(
  [
    /(?<string>"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?)/,
    /(?<comment>(?:#|\/\/).*)/,
    /(?<number>[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)(?<isKey>\s*:)?/,
    /(?<record>[a-z_][\w.]*\((?=\s*(?:\w+\s*=|\))))|(?<call>[a-z_][\w.]*\()/,
    /(?<word>[a-z_][\w.]*|<\w+>)(?<isName>\s*[=:])?/,
    /[()]|\}(?=\s*\{)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gi',
);
const WORDS = new Map([
  ...['null', 'true', 'false', 'Infinity', 'NaN'].map(
    (word) => /** @type {const} */ ([word, word]),
  ),
  ...Object.entries({ None: 'null', True: 'true', False: 'false', inf: 'Infinity', nan: 'NaN' }),
]);
/** Holds the first argument of a call such as `np.float32(2.5)`, which stands for the call. */
const WRAPPED = '\0wrapped';

/** @param {string} text */
function respell(text) {
  /** @type {string[]} */
  const closers = [];
  return text.replace(PIECE, (piece, ...rest) => {
    const { string, comment, number, isKey, record, call, word, isName } = rest.at(-1);
    if (string) {
      const character = (/** @type {string} */ escape) =>
        escape.length > 2 ? String.fromCodePoint(parseInt(escape.slice(2), 16)) : escape;
      return piece.replace(/\\U00(0[\da-f]|10)[\da-f]{4}|\\./g, character);
    }
    if (comment) return '';
    if (number) return isKey ? `"${number}":` : number;
    if (word) return isName ? `"${word}":` : (WORDS.get(word) ?? `"${word}"`);
    if (piece === '}') return '},';
    if (piece === ')') return closers.pop() ?? piece;
    closers.push(record || call ? '}' : ']');
    return record ? '{' : call ? `{${JSON.stringify(WRAPPED)}:` : '[';
  });
}

/**
 * Also takes what is cut out of a larger value: `"key": value`, or several values in a row.
 * @param {string} text
 * @returns {any}
 */
export function parseLiteral(text) {
  const respelled = respell(text);
  const isMembers = /^\s*("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')\s*:/.test(respelled);
  try {
    const values = JSON5.parse(isMembers ? `[{${respelled}\n}]` : `[${respelled}\n]`, (_, value) =>
      value?.[WRAPPED] === undefined ? value : value[WRAPPED],
    );
    return values.length === 1 ? values[0] : values;
  } catch (error) {
    const { lineNumber = 1 } = /** @type {{ lineNumber?: number }} */ (error);
    const isAtEnd = lineNumber > respelled.split('\n').length;
    const cause = isAtEnd ? 'it is cut short, or a bracket is missing' : `see line ${lineNumber}`;
    throw new InputError(`This is not valid JSON or Python: ${cause}`);
  }
}

/** What was typed at Python's or IPython's prompt. */
const TYPED = /^(?:>>> |In \[\d+\]: )(.*)/gm;

/**
 * Blanks what surrounds pasted data: a code fence, a prompt, `name =`, or a stream's `data:`.
 * @param {string} pasted
 */
export function withoutWrapping(pasted) {
  const text = pasted
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n')
    .replace(/^```\w*$|^data: (\[DONE\]$|(?=\{))|^Out\[\d+\]:|^>>> ?$/gm, '');
  const hasOutput = text.replace(TYPED, '').trim() !== '';
  return text
    .replace(TYPED, hasOutput ? '' : '$1')
    .replace(/^(\s*)(?:(?:const|let|var) )?[a-z_]\w* *= *(?=[[{(\d-]|[\w.]+\()/i, '$1')
    .replace(/^(\s*)[a-z][\w ]*: *(?=[[{]|[\w.]+\(\[)/i, '$1')
    .replace(/(?<=[\]})]);\s*$/, '');
}
