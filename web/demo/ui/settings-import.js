// Starts a chain from another tool's settings.
import { chainFrom } from 'logit-sieve';
import { END_TOKEN } from '../data/model.js';
import { findSettings } from '../input/settings.js';
import { explain } from '../state/check-chain.js';
import { alertLine, button, div, h, table, tableRow } from './dom.js';
import { shorten } from './format.js';
import { describeChain } from './series.js';

/** @import { Dialect } from '../input/settings.js' */

const DIALECTS = {
  'llama.cpp': 'llama.cpp',
  ollama: 'Ollama',
  openai: 'OpenAI or vLLM',
  transformers: 'transformers',
  'text-generation-webui': 'text-generation-webui',
};

/** @param {import('../state/store.js').Store} store */
export function settingsImport(store) {
  const text = h('textarea', {
    ...{ rows: 3, class: 'code', spellcheck: 'false', 'aria-label': 'Settings to paste' },
    placeholder: '--temp 0.7 --min-p 0.05\nPARAMETER top_k 20\n{"top_p": 0.9}',
  });
  const options = Object.entries(DIALECTS).map(([value, name]) => h('option', { value }, name));
  const menu = h('select', {}, ...options);
  const found = h('div');
  const outcome = h('p', { class: 'note', role: 'status' });
  const problem = alertLine();
  const use = button(
    'Use this chain',
    () => store.replace({ chain }, 'Took the pasted settings.'),
    { disabled: true },
  );
  /** @type {import('logit-sieve').Chain} */
  let chain = [];

  /** @param {boolean} guessesDialect */
  function preview(guessesDialect) {
    outcome.textContent = problem.textContent = '';
    found.replaceChildren();
    use.disabled = true;
    if (text.value.trim() === '') return;
    try {
      const { settings, dialect, read, others } = findSettings(text.value);
      const rows = read.map(({ key, source, line }) =>
        tableRow(key, [shorten(source, 24), `${line}`]),
      );
      found.append(table('What was read', ['Setting', 'Value', 'Line'], h('tbody', {}, ...rows)));
      if (guessesDialect) menu.value = dialect;
      chain = chainFrom(settings, /** @type {Dialect} */ (menu.value), { endTokens: [END_TOKEN] });
      const aside = others.length > 0 ? ` Other keys: ${shorten(others.join(', '), 200)}.` : '';
      outcome.textContent = `With that tool’s defaults: ${describeChain(chain)}.${aside}`;
      use.disabled = false;
    } catch (error) {
      problem.textContent = `${explain(error).replace(/^(chainFrom|request): /, '')}.`;
    }
  }
  text.addEventListener('input', () => preview(true));
  menu.addEventListener('change', () => preview(false));

  const preset = () => store.load({ chain: chainFrom({}, 'llama.cpp') }, 'llama.cpp’s default');
  return div(
    'card import',
    div(
      'row',
      h('span', { class: 'note' }, 'Start from'),
      button('llama.cpp’s default', preset, { class: 'pill' }),
    ),
    h(
      'details',
      {},
      h('summary', {}, 'Paste a request, a script or a command'),
      div(
        'content',
        text,
        found,
        h('label', { class: 'param' }, 'Written for', menu),
        outcome,
        problem,
        use,
      ),
    ),
  );
}
