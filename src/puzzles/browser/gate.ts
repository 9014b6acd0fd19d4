import { make } from './dom.js';

/**
 * Makes a function that opens or locks the page's `{solved}` choices. They are written open, for readers with no
 * script. Locked, they look like any other locked choice, with `note` beside them.
 */
export function gate(note: string): (open: boolean) => void {
  const choices = [...document.querySelectorAll<HTMLElement>('a[data-needs-puzzle]')].map((link) => {
    const label = [...link.childNodes].map((node) => node.cloneNode(true));
    const locked = make('span', { 'data-choice': link.dataset.choice! }, ...label);
    return { link, locked, beside: [document.createTextNode(' '), make('small', { class: 'locked' }, note)] };
  });
  return (open) => {
    for (const { link, locked, beside } of choices) {
      if (!open) link.replaceWith(locked, ...beside);
      else {
        locked.replaceWith(link);
        for (const node of beside) node.remove();
      }
    }
  };
}
