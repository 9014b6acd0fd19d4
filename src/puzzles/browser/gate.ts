import { make } from './dom.js';

/** Makes a function that opens or locks the page's `{solved}` choices. They are written open, for readers with no script. */
export function gate(): (open: boolean) => void {
  const pairs = [...document.querySelectorAll<HTMLElement>('a[data-needs-puzzle]')].map((link) => {
    const attributes = { 'data-choice': link.dataset.choice!, 'data-needs-puzzle': '', role: 'link' };
    const label = [...link.childNodes].map((node) => node.cloneNode(true));
    return [link, make('span', { ...attributes, 'aria-disabled': 'true' }, ...label)];
  });
  return (open) => {
    for (const [link, locked] of pairs) {
      if (open) locked.replaceWith(link);
      else link.replaceWith(locked);
    }
  };
}
