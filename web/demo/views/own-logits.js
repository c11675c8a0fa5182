import { showText } from '../data/token-text.js';
import { keepRow } from '../data/scenes.js';
import { MAX_FILE_BYTES, parseFile, parseText, rescalingOf } from '../input/logits.js';
import { DEFAULT_STATE } from '../state/state.js';
import { button, h, messageOf, table, tableRow } from '../ui/dom.js';
import { count } from '../ui/format.js';

/** @import { OwnLogits, Parsed } from '../input/logits.js' */

const FORMS = [
  [
    '2.5, 1.9, 0.3, -inf',
    'Numbers, or a row as JSON, NumPy or PyTorch prints it; -inf masks a token',
  ],
  ['token,logit', 'A table, as CSV or TSV'],
  ['{" the": -0.5, " a": -1.2}', 'A dict or a list of pairs, in JSON or Python'],
  ['"top_logprobs": […]', 'An OpenAI response, or any part of one'],
  ['row.npy', 'One row, saved by NumPy'],
  ['row.f32', 'Raw little-endian float32; .bin and .raw too'],
];
const PREVIEWED = 6;
/** The shelf's key for the text in the box. */
const DRAFT = 'draft';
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
  return table('What was read', ['Token', 'Logit'], h('tbody', {}, ...rows));
}

/** @type {import('./index.js').View} */
export const ownLogitsView = {
  tab: 'Your own logits',
  title: 'Bring your own logits',
  summary: 'Paste or drop one row from any model. It is kept in this browser, and sent nowhere.',

  create(store) {
    const { shelf } = store;
    const text = h('textarea', { id: 'own-text', rows: 6, spellcheck: 'false', class: 'code' });
    const picker = h('input', { type: 'file', id: 'own-file' });
    const problem = h('p', { class: 'problem', role: 'alert' });
    const status = h('p', { role: 'status' });
    const preview = h('div', { class: 'content' });
    const saved = h('div', { class: 'content' });
    /** Only the latest input may fill the preview. */
    let latest = 0;
    let pause = 0;

    /** @type {(row: OwnLogits, source: string, doubt?: string) => HTMLElement[]} */
    function offer(row, source, doubt = '') {
      status.textContent = `Read ${count(row.logits.length)} logits${source}. ${rescalingOf(row)} ${doubt}`;
      const open = () => store.set({ view: 'cutoffs', step: keepRow(shelf, row) });
      return [
        h('div', { class: 'row' }, button('See their cutoffs', open, { class: 'primary' })),
        previewOf(row),
      ];
    }

    /** @type {(parsed: Parsed, source: string) => void} */
    function show({ row, later, doubt }, source) {
      const chosen = h('div', { class: 'content' }, ...offer(row, source, doubt));
      preview.replaceChildren(chosen);
      if (!later) return;
      const rows = [row, ...later];
      const options = rows.map(({ tokens }, i) =>
        h('option', {}, `${i + 1}: ${showText(tokens?.[0] ?? '')}`),
      );
      const menu = h('select', {}, ...options);
      menu.addEventListener('change', () =>
        chosen.replaceChildren(...offer(rows[menu.selectedIndex], source)),
      );
      preview.prepend(h('label', { class: 'row' }, `Position, of ${rows.length}`, menu));
    }

    function clear() {
      clearTimeout(pause);
      problem.textContent = status.textContent = '';
      preview.replaceChildren();
      return ++latest;
    }

    /** @type {(parse: () => Parsed | Promise<Parsed>, source: string) => Promise<void>} */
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
      if (text.value !== (shelf.get(DRAFT) ?? '')) shelf.put(DRAFT, text.value);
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
    const form = h(
      'div',
      { class: 'content card' },
      h('div', { class: 'field' }, h('label', { for: text.id }, 'Logits'), text),
      h(
        'div',
        { class: 'field drop' },
        h('label', { for: picker.id }, 'Or drop a file here'),
        picker,
      ),
      problem,
      status,
      preview,
    );
    const forms = FORMS.flatMap(([sample, meaning]) => [
      h('dt', {}, h('code', {}, sample)),
      h('dd', {}, meaning),
    ]);
    const help = h(
      'div',
      { class: 'content card' },
      saved,
      h('h3', {}, 'What can be read'),
      h('dl', {}, ...forms),
    );
    const element = h('div', { class: 'split' }, form, help);
    element.addEventListener('dragover', (event) => event.preventDefault());
    element.addEventListener('drop', (event) => {
      const dropped = event.dataTransfer;
      if (!dropped) return;
      event.preventDefault();
      if (dropped.files.length > 0) return loadFiles([...dropped.files]);
      text.value = dropped.getData('text');
      loadText();
    });
    text.value = shelf.get(DRAFT) ?? '';

    /** @param {{ name: string, title: string }} entry */
    function savedRow({ name, title }) {
      function forget() {
        shelf.forget([name]);
        store.set(store.state.step === name ? { step: DEFAULT_STATE.step } : {});
        text.focus();
      }
      return h(
        'div',
        { class: 'row saved' },
        button(title, () => store.set({ view: 'cutoffs', step: name })),
        button('Delete', forget, { class: 'pill', 'aria-label': `Delete ${title}` }),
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
