// Starts a chain from another tool's settings.
import { chainFrom } from 'logit-sieve';
import { END_TOKEN } from '../data/model.js';
import { parseSettings } from '../input/settings.js';
import { explain } from '../state/check-chain.js';
import { button, h } from './dom.js';
import { describeChain } from './series.js';

/** @import { Dialect } from '../input/settings.js' */

const DIALECTS = {
  'llama.cpp': 'llama.cpp or Ollama',
  openai: 'OpenAI or vLLM',
  transformers: 'transformers',
};

/** @param {import('../state/store.js').Store} store */
export function settingsImport(store) {
  const text = h('textarea', {
    ...{ rows: 3, class: 'code', spellcheck: 'false', 'aria-label': 'Settings to paste' },
    placeholder: '--temp 0.7 --min-p 0.05\nPARAMETER top_k 20\n{"top_p": 0.9}',
  });
  const options = Object.entries(DIALECTS).map(([value, name]) => h('option', { value }, name));
  const menu = h('select', {}, ...options);
  const outcome = h('p', { class: 'note', role: 'status' });
  const problem = h('p', { class: 'problem', role: 'alert' });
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
    use.disabled = true;
    if (text.value.trim() === '') return;
    try {
      const { settings, dialect } = parseSettings(text.value);
      if (guessesDialect) menu.value = dialect;
      chain = chainFrom(settings, /** @type {Dialect} */ (menu.value), { endTokens: [END_TOKEN] });
      const defaults =
        menu.value === 'llama.cpp'
          ? ' What is not stated has llama.cpp’s default, even for Ollama.'
          : '';
      outcome.textContent = `Read as: ${describeChain(chain)}. Only the chain is taken, not a seed or a length.${defaults}`;
      use.disabled = false;
    } catch (error) {
      problem.textContent = `${explain(error).replace(/^chainFrom: /, '')}.`;
    }
  }
  text.addEventListener('input', () => preview(true));
  menu.addEventListener('change', () => preview(false));

  const preset = () => store.load({ chain: chainFrom({}, 'llama.cpp') }, 'llama.cpp’s default');
  return h(
    'div',
    { class: 'card import' },
    h(
      'div',
      { class: 'row' },
      h('span', { class: 'note' }, 'Start from'),
      button('llama.cpp’s default', preset, { class: 'pill' }),
    ),
    h(
      'details',
      {},
      h('summary', {}, 'Paste llama.cpp, Ollama or OpenAI settings'),
      h(
        'div',
        { class: 'content' },
        text,
        h('label', { class: 'param' }, 'Order of', menu),
        outcome,
        problem,
        use,
      ),
    ),
  );
}
