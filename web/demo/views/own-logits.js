import { showText } from '../data/token-text.js';
import { keepRow } from '../data/scenes.js';
import { MAX_FILE_BYTES, parseFile, parseText, rescalingOf } from '../input/logits.js';
import { DEFAULT_STATE } from '../state/state.js';
import { alertLine, button, div, h, messageOf, remover, table, tableRow } from '../ui/dom.js';
import { count } from '../ui/format.js';

/** @import { OwnLogits, Parsed } from '../input/logits.js' */

const FORMS = [
  [
    '2.5, 1.9, 0.3, -inf',
    'Numbers, or a row as JSON, NumPy or PyTorch prints it; -inf masks a token',
  ],
  ['token,logit', 'A table, as CSV or TSV; or token,prob'],
  ['{" the": -0.5, " a": -1.2}', 'A dict or a list of pairs, in JSON or Python'],
  ['"top_logprobs": […]', 'An OpenAI response, or any part of one'],
  ['row.npy', 'One row, saved by NumPy'],
  ['row.f32', 'Raw little-endian float32; .bin and .raw too'],
];
const PREVIEWED = 6;
const TYPING_PAUSE_MS = 300;

/** @param {File[]} files */
async function readFiles([file, ...others]) {
  if (others.length > 0) throw new Error(`These are ${others.length + 1} files; drop one`);
  if (file.size > MAX_FILE_BYTES) {
    throw new Error(`${file.name} is over ${MAX_FILE_BYTES / 2 ** 20} MB, too large for one row`);
  }
  return parseFile(file.name, new Uint8Array(await file.arrayBuffer()));
}

/** @param {OwnLogits} row */
function previewOf({ logits, tokens }) {
  const rows = Array.from(logits.subarray(0, PREVIEWED), (logit, id) =>
    tableRow(h('code', {}, tokens ? showText(tokens[id]) : `#${id}`), [
      `${Number(logit.toPrecision(6))}`,
    ]),
  );
  if (logits.length > PREVIEWED)
    rows.push(tableRow(`and ${count(logits.length - PREVIEWED)} more`, ['']));
  return table('What was read', ['Token', 'Value'], h('tbody', {}, ...rows));
}

/** @type {import('./index.js').View} */
export const ownLogitsView = {
  tab: 'Your own logits',
  title: 'Bring your own logits',
  summary:
    'See the cutoffs on your own model: paste or drop its logits, the scores that it gave each token. They stay in this browser.',

  create(store) {
    const { shelf } = store;
    const text = h('textarea', { id: 'own-text', rows: 6, spellcheck: 'false', class: 'code' });
    const picker = h('input', { type: 'file', id: 'own-file' });
    const problem = alertLine();
    const status = h('p', { role: 'status' });
    const preview = div('content');
    const saved = div('content');
    /** Only the latest input may fill the preview. */
    let latest = 0;
    let pause = 0;

    /** @type {(label: string, row: OwnLogits) => HTMLElement} */
    const opener = (label, row) =>
      button(label, () => store.set({ view: 'cutoffs', step: keepRow(shelf, row) }), {
        class: 'primary',
      });

    /** @type {(positions: Parsed[], source: string) => void} */
    function show(positions, source) {
      const options = positions.map(({ written }, i) =>
        h(
          'option',
          {},
          typeof written === 'string' ? `${i + 1}: ${showText(written)}` : `${i + 1}`,
        ),
      );
      const menu = h('select', {}, ...options);
      const chosen = div('content');
      function choose() {
        const { row, note, ifProbabilities } = positions[menu.selectedIndex];
        const size = count(row.logits.length);
        status.textContent = ifProbabilities
          ? `Read ${size} numbers${source}, which look like probabilities. Which are they? ${note}`
          : `Read ${size} logits${source}. ${note} ${rescalingOf(row)}`;
        const openers = ifProbabilities
          ? [opener('They are probabilities', ifProbabilities), opener('They are logits', row)]
          : [opener('See their cutoffs', row)];
        chosen.replaceChildren(div('row', ...openers), previewOf(row));
      }
      menu.addEventListener('change', choose);
      const label = h('label', { class: 'row' }, `Position, of ${positions.length}`, menu);
      preview.replaceChildren(positions.length > 1 ? label : '', chosen);
      choose();
    }

    function clear() {
      clearTimeout(pause);
      problem.textContent = status.textContent = '';
      preview.replaceChildren();
      return ++latest;
    }

    /** @type {(parse: () => Parsed[] | Promise<Parsed[]>, source: string) => Promise<void>} */
    async function load(parse, source) {
      const mine = clear();
      try {
        const parsed = await parse();
        if (mine === latest) show(parsed, source);
      } catch (error) {
        if (mine === latest) problem.textContent = `${messageOf(error)}.`;
      }
    }

    /** @param {File[]} files */
    const loadFiles = (files) => load(() => readFiles(files), ` from ${files[0].name}`);
    function loadText() {
      shelf.draft = text.value;
      if (text.value.trim()) load(() => parseText(text.value), '');
    }

    text.addEventListener('input', () => {
      clear();
      pause = window.setTimeout(loadText, TYPING_PAUSE_MS);
    });
    picker.addEventListener('change', () => {
      if (picker.files?.length) loadFiles([...picker.files]);
      picker.value = '';
    });
    const form = div(
      'content card',
      div('field', h('label', { for: text.id }, 'Logits'), text),
      div('field drop', h('label', { for: picker.id }, 'Or drop a file here'), picker),
      problem,
      status,
      preview,
    );
    const forms = FORMS.flatMap(([sample, meaning]) => [
      h('dt', {}, h('code', {}, sample)),
      h('dd', {}, meaning),
    ]);
    const help = div('content card', saved, h('h3', {}, 'What can be read'), h('dl', {}, ...forms));
    const element = div('split', form, help);
    element.addEventListener('dragover', (event) => event.preventDefault());
    element.addEventListener('drop', (event) => {
      const dropped = event.dataTransfer;
      if (!dropped) return;
      event.preventDefault();
      if (dropped.files.length > 0) return loadFiles([...dropped.files]);
      text.value = dropped.getData('text');
      loadText();
    });
    text.value = shelf.draft;

    /** @param {{ name: string, title: string }} entry */
    function savedRow({ name, title }) {
      function forget() {
        shelf.forget([name]);
        store.set(store.state.step === name ? { step: DEFAULT_STATE.step } : {});
        text.focus();
      }
      return div(
        'row saved',
        button(title, () => store.set({ view: 'cutoffs', step: name })),
        remover('Delete', forget, { class: 'pill', 'aria-label': `Delete ${title}` }),
      );
    }

    return {
      element,
      render() {
        if (latest === 0) loadText();
        const rows = shelf.list('own:').reverse().map(savedRow);
        saved.hidden = rows.length === 0;
        saved.replaceChildren(h('h3', {}, 'Your rows'), ...rows);
      },
    };
  },
};
