import { chainView } from './chain.js';
import { codeView } from './code.js';
import { cutoffsView } from './cutoffs.js';
import { generateView } from './generate.js';
import { geometryView } from './geometry.js';
import { ownLogitsView } from './own-logits.js';
import { passAtKView } from './pass-at-k.js';
import { startView } from './start.js';
import { structureView } from './structure.js';
import { sweepView } from './sweep.js';

/** @import { Scene } from '../data/scene.js' */
/** @import { State } from '../state/state.js' */
/** @import { Store } from '../state/store.js' */

/**
 * @typedef {object} View
 * @property {string} tab
 * @property {string} title
 * @property {string} summary
 * @property {(state: State) => boolean} [showsStep]
 * @property {(state: State) => Partial<State>} [takeAway] sets the program to what this view showed
 * @property {(store: Store, writer: import('../generate/writer.js').Writer) => { element: HTMLElement, render: (state: State, scene?: Scene) => void }} create
 *   `scene` is that of `state.step`, or absent while it loads
 */

/** @type {Record<State['view'], View>} */
export const VIEWS = {
  start: startView,
  cutoffs: cutoffsView,
  chain: chainView,
  sweep: sweepView,
  geometry: geometryView,
  generate: generateView,
  structure: structureView,
  own: ownLogitsView,
  passk: passAtKView,
  code: codeView,
};
