/** @type {Record<string, number>} */
const MOVES = {
  ArrowLeft: -1,
  ArrowUp: -1,
  ArrowRight: 1,
  ArrowDown: 1,
  Home: -Infinity,
  End: Infinity,
};

/**
 * Makes a long run of buttons one tab stop, with arrow keys to move inside it.
 * @param {HTMLElement} group whose buttons have tabindex -1, all but one
 */
export function withArrowKeys(group) {
  const buttons = () => [
    .../** @type {NodeListOf<HTMLElement>} */ (group.querySelectorAll('[tabindex]')),
  ];
  group.addEventListener('focusin', ({ target }) => {
    for (const button of buttons()) button.tabIndex = button === target ? 0 : -1;
  });
  group.addEventListener('keydown', (event) => {
    if (!(event.key in MOVES) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const all = buttons();
    const next = all.findIndex((button) => button === event.target) + MOVES[event.key];
    all[Math.max(0, Math.min(next, all.length - 1))].focus();
  });
  return group;
}
