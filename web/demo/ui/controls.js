// Form controls, made from the library's description of a parameter.
import { tickStep } from 'd3';
import { modelLexicon } from '../data/scenes.js';
import { RANGES, checkRange } from '../state/state.js';
import { div, h, messageOf } from './dom.js';
import { listEditor } from './list-editor.js';

/** @import { ParamInfo } from 'logit-sieve' */
/** @import { Lexicon } from '../data/lexicon.js' */
/** @import { State } from '../state/state.js' */
/** @import { Store } from '../state/store.js' */

/**
 * @typedef {{ inputs: HTMLElement[], extras?: import('./dom.js').Child[], show: (value: any) => void }} Editor
 * @typedef {{ element: HTMLElement, show: (value: any, lexicon?: Lexicon) => void }} Control
 * @typedef {(value: any) => void} OnChange throws to refuse the value
 */

let lastId = 0;
const newId = () => `control-${++lastId}`;

/** @param {ParamInfo} info */
function sliderSpan({ type, usual, min, above, max }) {
  const [low, high] = usual ?? [min ?? above ?? 0, max ?? 100];
  return { min: low, max: high, step: type === 'integer' ? 1 : tickStep(low, high, 150) };
}

/**
 * @param {string} name
 * @param {ParamInfo} info
 */
function numberInputs(name, info) {
  const { min, max } = info;
  const exact = h('input', { type: 'number', min, max, step: info.type === 'integer' ? 1 : 'any' });
  if (!info.usual && (max ?? Infinity) > 1000) return [exact];
  exact.setAttribute('aria-label', `${name}, exactly`);
  return [h('input', { type: 'range', ...sliderSpan(info) }), exact];
}

/** @param {string} text */
function readNumber(text) {
  if (text === '') throw new Error('enter a number');
  return Number(text);
}

/**
 * @param {string} name
 * @param {ParamInfo} info
 * @param {(value: () => unknown) => void} offer
 * @param {() => Lexicon} lexicon
 * @returns {Editor}
 */
function editorFor(name, info, offer, lexicon) {
  /** @type {(inputs: (HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement)[], read: (text: string) => unknown) => Editor} */
  function textual(inputs, read) {
    for (const input of inputs) {
      const event = input.type === 'range' ? 'input' : 'change';
      input.addEventListener(event, () => offer(() => read(input.value)));
    }
    return { inputs, show: (value) => inputs.forEach((input) => (input.value = value)) };
  }
  switch (info.type) {
    case 'number':
    case 'integer':
      return textual(numberInputs(name, info), readNumber);
    case 'choice':
      return textual(
        [h('select', {}, ...(info.choices ?? []).map((x) => h('option', {}, x)))],
        String,
      );
    case 'text':
      return textual([h('textarea', { rows: 1, spellcheck: 'false' })], String);
    case 'boolean': {
      const box = h('input', { type: 'checkbox' });
      box.addEventListener('change', () => offer(() => box.checked));
      return { inputs: [box], show: (value) => (box.checked = value) };
    }
    default:
      return listEditor(info.type, offer, lexicon);
  }
}

/**
 * @param {string} name
 * @param {ParamInfo} info
 * @param {OnChange} onChange
 * @returns {Control}
 */
export function paramControl(name, info, onChange) {
  const [id, helpId] = [newId(), newId()];
  const help = h('small', { id: helpId }, info.help);
  const problem = h('small', { class: 'problem', role: 'alert' });
  /** @type {unknown} */
  let shown;
  let shownLexicon = modelLexicon;

  /** @param {() => unknown} read */
  function offer(read) {
    shown = undefined;
    try {
      onChange(read());
    } catch (error) {
      problem.textContent = `Not applied: ${messageOf(error)}`;
    }
  }
  const editor = editorFor(name, info, offer, () => shownLexicon);

  /** @type {Control['show']} */
  function show(value, lexicon = modelLexicon) {
    if (value === shown && lexicon === shownLexicon) return;
    [shown, shownLexicon] = [value, lexicon];
    problem.textContent = '';
    editor.show(value);
  }

  const { inputs, extras = [] } = editor;
  inputs[0].id = id;
  for (const input of inputs) input.setAttribute('aria-describedby', helpId);
  const label = h('label', { for: id }, name);
  return { element: div('param', label, ...inputs, ...extras, help, problem), show };
}

/**
 * A control for one of the state's numbers.
 * @param {Store} store
 * @param {keyof typeof RANGES} key
 * @param {string} name
 * @param {string} [help]
 */
export function numberControl(store, key, name, help = RANGES[key].help) {
  const info = { ...RANGES[key], help };
  const { element, show } = paramControl(name, info, (value) =>
    store.set({ [key]: checkRange(info, value) }),
  );
  return { element, render: (/** @type {State} */ state) => show(state[key]) };
}

/**
 * A box for one of the state's texts.
 * @param {Store} store
 * @param {'prompt' | 'check' | 'schema' | 'schemaPrompt'} key
 * @param {string} label
 * @param {Parameters<typeof h>[1]} attributes
 */
export function textControl(store, key, label, attributes) {
  const box = h('textarea', { id: key, ...attributes });
  box.addEventListener('input', () => store.set({ [key]: box.value }));
  return {
    element: div('field', h('label', { for: key }, label), box),
    /** @param {State} state */
    render(state) {
      if (box.value !== state[key]) box.value = state[key];
    },
  };
}

/**
 * Radio buttons for one of the state's choices.
 * @template {keyof State} Key
 * @param {Store} store
 * @param {Key} key
 * @param {string} legend
 * @param {[State[Key], string][]} choices values and their labels
 */
export function choiceControl(store, key, legend, choices) {
  const name = newId();
  const radios = choices.map(([value]) => {
    const radio = h('input', { type: 'radio', name });
    radio.addEventListener('change', () => store.set({ [key]: value }));
    return radio;
  });
  const labels = radios.map((radio, i) => h('label', {}, radio, choices[i][1]));
  return {
    element: h('fieldset', { class: 'choices' }, h('legend', {}, legend), ...labels),
    /** @param {State} state */
    render: (state) => radios.forEach((radio, i) => (radio.checked = choices[i][0] === state[key])),
  };
}
