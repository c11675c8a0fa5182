// The command line of the evaluation tool. Everything is checked here, before a model is fetched.
import { parseArgs } from 'node:util';
import { DEFAULT_MODEL } from '../model/ensure.js';
import { parseChains } from './chains.js';
import { isOwnCheck, loadCheck } from './checks.js';
import { refuseInexact } from './exact.js';
import { readText, within } from './files.js';
import { parseProblems } from './problems.js';
import { PLACEHOLDER } from './prompts.js';
import { parseRequests } from './requests.js';
import { DEFAULT_CHAINS, MOST_N, USAGE } from './usage.js';

const SAMPLED_ONLY = ['n', 'seed', 'check', 'check-timeout', 'max-tokens', 'batch'];
/** A run holds all its replies in memory. */
const MOST_REPLIES = 2_000_000;
const MOST_THREADS = 1024;
/** Timers count milliseconds in 31 bits. */
const MOST_SECONDS = 2_000_000;
const USUAL_KS = [1, 2, 5, 10, 20, 50, 100, 200, 500];

/**
 * @param {string} option
 * @param {string} text
 * @param {number} [least]
 * @param {number} [most]
 */
function integer(option, text, least = 1, most = Infinity) {
  const value = /^\s*-?\d+\s*$/.test(text) ? Number(text) : NaN;
  if (Number.isSafeInteger(value) && value >= least && value <= most) return value;
  let range = least > -Infinity ? ` of at least ${least}` : '';
  if (most < Infinity) range = ` from ${least} to ${most}`;
  throw new Error(`--${option} has '${text}'; it must be a whole number${range}`);
}

/** @param {string} path */
function readTemplate(path) {
  // Editors end a file with a new line, which is not meant for the model.
  const template = readText(path).replace(/\n$/, '');
  if (!template.includes(PLACEHOLDER)) throw new Error(`${path} has no ${PLACEHOLDER}`);
  return template;
}

/**
 * @template T
 * @param {string} option
 * @param {string} source JSON, or a file of it
 * @param {(json: string) => T} parse
 */
function readJson(option, source, parse) {
  const inline = /^\s*[[{]/.test(source);
  const json = inline ? source : readText(source);
  return within(inline ? `--${option}` : source, () => parse(json));
}

/** @param {{ 'chat-args'?: string, raw: boolean }} values */
function readChatArgs({ 'chat-args': source, raw }) {
  if (source === undefined) return undefined;
  if (raw) throw new Error('--chat-args has no meaning with --raw, which uses no chat template');
  const args = readJson('chat-args', source, JSON.parse);
  if (args?.constructor === Object) return /** @type {Record<string, unknown>} */ (args);
  throw new Error('--chat-args must be an object, such as {"enable_thinking": false}');
}

/** @param {string[]} values of a repeated option, each a list with commas */
const itemsOf = (values) => values.flatMap((list) => list.split(',')).map((item) => item.trim());

/**
 * @param {string[] | undefined} lists
 * @param {number | undefined} n
 * @param {boolean} withTries
 * @returns the ks to compute, and those for the table
 */
function readKs(lists, n, withTries) {
  const given = lists && itemsOf(lists).map((k) => integer('k', k));
  const most = given ? Math.max(...given) : (n ?? 500);
  if (n && most > n) throw new Error(`pass@${most} needs --n ${most} or more; n is ${n}`);
  if (withTries && most > MOST_N) {
    throw new Error(`--tries takes a --k of at most ${MOST_N}, not ${most}`);
  }
  const ks = [...new Set(given ?? [...USUAL_KS.filter((k) => k < most), most])].sort(
    (a, b) => a - b,
  );
  const shownKs = given ? ks : ks.filter((k) => [1, 10, 100, most].includes(k));
  // Sampled tries need new replies for every k.
  return { ks: withTries && n ? shownKs : ks, shownKs };
}

/**
 * @param {{ tries?: boolean, spacing?: string[], exact?: boolean }} values
 * @returns {import('./sampled.js').Spacing[]}
 */
function readSpacings({ tries, spacing, exact }) {
  if (!tries && spacing) throw new Error('--spacing has no meaning without --tries');
  if (!tries) return [];
  return [...new Set(itemsOf(spacing ?? [exact ? 'stratified' : 'stratified,distinct']))].map(
    (name) => {
      if (name === 'distinct' && exact) throw new Error('--exact cannot score distinct tries');
      if (name === 'stratified' || name === 'even' || name === 'distinct') return name;
      throw new Error(`--spacing has '${name}'; it must be stratified, even or distinct`);
    },
  );
}

/** @param {string[]} args */
function parseCommand(args) {
  const text = /** @type {const} */ ({ type: 'string' });
  const texts = /** @type {const} */ ({ type: 'string', multiple: true });
  const { values, positionals, tokens } = parseArgs({
    args,
    allowPositionals: true,
    tokens: true,
    options: {
      chains: texts,
      requests: texts,
      tries: { type: 'boolean' },
      spacing: texts,
      model: { ...text, default: DEFAULT_MODEL },
      dtype: { ...text, default: 'fp32' },
      threads: text,
      template: text,
      raw: { type: 'boolean', default: false },
      'chat-args': text,
      stop: texts,
      k: texts,
      out: text,
      exact: { type: 'boolean' },
      n: text,
      seed: text,
      check: text,
      'check-timeout': text,
      'max-tokens': text,
      batch: text,
    },
  });
  const notes = tokens.flatMap((token) => {
    if (token.kind !== 'option') return [];
    const kept = values[token.name];
    if (typeof kept !== 'string' || kept === token.value) return [];
    return `--${token.name} takes one value, so '${kept}' replaces '${token.value}'`;
  });
  return { values, positionals, notes };
}

/**
 * @param {ReturnType<typeof parseCommand>['values']} values
 * @param {import('./problems.js').Problem[]} problems
 */
async function readSampling(values, problems) {
  if (values['check-timeout'] !== undefined && !isOwnCheck(values.check)) {
    throw new Error('--check-timeout has no meaning unless --check names a module');
  }
  const timeout = integer('check-timeout', values['check-timeout'] ?? '60', 1, MOST_SECONDS);
  return {
    n: integer('n', values.n ?? '16', 1, MOST_N),
    seed: integer('seed', values.seed ?? '0', -Infinity),
    maxTokens: integer('max-tokens', values['max-tokens'] ?? '256'),
    batch: integer('batch', values.batch ?? '16'),
    check: await loadCheck(values.check, problems, timeout),
  };
}

/** @param {string[]} args */
export async function readOptions(args) {
  const { values, positionals, notes } = parseCommand(args);
  if (positionals.length !== 1) {
    throw new Error(`expected one file of problems, got ${positionals.length}\n\n${USAGE}`);
  }

  const [file] = positionals;
  const content = readText(file);
  const needsAnswer = !isOwnCheck(values.check);
  const problems = within(file, () => parseProblems(content, { needsAnswer }));
  const requests = (values.requests ?? []).flatMap((one) =>
    readJson('requests', one, parseRequests),
  );
  const chainLists = values.chains ?? (requests.length ? [] : [DEFAULT_CHAINS]);
  const chains = chainLists.flatMap((one) => readJson('chains', one, parseChains));
  if (values.exact) {
    const idle = SAMPLED_ONLY.find((option) => option in values);
    if (idle) throw new Error(`--${idle} has no meaning with --exact, which samples nothing`);
    chains.forEach(refuseInexact);
  }
  const spacings = readSpacings(values);
  const sampling = values.exact ? undefined : await readSampling(values, problems);
  const { ks, shownKs } = readKs(values.k, sampling?.n, spacings.length > 0);
  const lines =
    (chains.length + requests.length) * (1 + spacings.length * ks.filter((k) => k > 1).length);
  const replies = (sampling?.n ?? 0) * problems.length * lines;
  if (replies > MOST_REPLIES) {
    const advice = 'lower --n, or take fewer problems or chains';
    throw new Error(`that is ${replies} replies, and a run takes ${MOST_REPLIES}: ${advice}`);
  }
  const stops = (values.stop ?? []).map((stop) => stop.replaceAll('\\n', '\n')).filter(Boolean);

  return {
    file,
    problems,
    chains,
    requests,
    sampling,
    spacings,
    ks,
    shownKs,
    source: {
      model: values.model,
      dtype: /** @type {import('../model/ensure.js').Dtype} */ (values.dtype),
      threads:
        values.threads === undefined
          ? undefined
          : integer('threads', values.threads, 1, MOST_THREADS),
    },
    framing: {
      template: values.template === undefined ? PLACEHOLDER : readTemplate(values.template),
      raw: values.raw,
      chatArgs: readChatArgs(values),
      stops: [...new Set(stops)].sort(),
    },
    out: values.out,
    notes,
  };
}

/** @typedef {Awaited<ReturnType<typeof readOptions>>} Options */
