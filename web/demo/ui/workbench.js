import { div, h } from './dom.js';

/** @import { Child } from './dom.js' */

/**
 * Lays out a view so that a control and its effect are in sight together: side by side on a wide
 * screen, and on a narrow one with the controls passing beneath the figure.
 * @param {{ figure: Child[], tools?: Child[], side: HTMLElement, details?: Child[] }} parts
 */
export function workbench({ figure, tools, side, details }) {
  side.classList.add('side');
  return div(
    'workbench',
    div(
      'bench',
      // A tall figure scrolls on a phone, so the keyboard must be able to reach it.
      h('div', { class: 'figure content card', tabindex: 0 }, ...figure),
      tools && div('tools row card', ...tools),
      side,
    ),
    details && div('details content card', ...details),
  );
}
