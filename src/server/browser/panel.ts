import { ROUTES, type Standing } from '../protocol.js';
import { keep, kept } from './place.js';

const MARKUP = `<link rel="stylesheet" href="/${ROUTES.style}">
<aside class="preview" lang="en" dir="ltr" aria-label="Preview" hidden><details>
  <summary>Preview <span class="badge" role="status"></span></summary>
  <div class="sheet">
    <div class="details"></div>
    <form role="search"><label for="find">Jump to a page</label>
      <input id="find" type="search" autocomplete="off" spellcheck="false" placeholder="Title or id"></form>
    <div class="pages"></div>
  </div>
</details></aside>`;

/** It lives in a shadow tree beside the body, out of reach of the story's theme. */
export class Panel {
  private readonly root = document.documentElement
    .appendChild(document.createElement('turnto-preview'))
    .attachShadow({ mode: 'open' });
  private readonly shown = new Map<string, string>();
  private searches = 0;

  constructor() {
    this.root.innerHTML = MARKUP;
    const details = this.part('details');
    const input = this.part('input');
    this.part('link').onload = () => (this.part('aside').hidden = false);
    details.open = kept('panel') === 'open';
    details.ontoggle = () => {
      keep('panel', details.open ? 'open' : '');
      void this.search();
    };
    details.onkeydown = ({ key }) => {
      if (key !== 'Escape') return;
      details.open = false;
      this.part('summary').focus();
    };
    input.oninput = () => void this.search();
    this.part('form').onsubmit = (event) => {
      event.preventDefault();
      void this.search().then(() => this.root.querySelector<HTMLElement>('.pages a')?.click());
    };
    // Typing here is no move in a puzzle.
    this.root.addEventListener('keydown', (event) => event.stopPropagation());
  }

  show({ summary, details }: NonNullable<Standing['panel']>): void {
    this.fill('.badge', summary);
    this.fill('.details', details);
    void this.search();
  }

  showStopped(): void {
    this.fill('.badge', 'not connected');
  }

  private part<Name extends keyof HTMLElementTagNameMap>(name: Name): HTMLElementTagNameMap[Name] {
    return this.root.querySelector(name) as HTMLElementTagNameMap[Name];
  }

  /** Leaves what has not changed alone, and with it the focus. */
  private fill(selector: string, html: string): void {
    if (this.shown.get(selector) !== html) (this.root.querySelector(selector) as Element).innerHTML = html;
    this.shown.set(selector, html);
  }

  private async search(): Promise<void> {
    if (!this.part('details').open) return;
    const mine = ++this.searches;
    const query = new URLSearchParams({ at: location.pathname, find: this.part('input').value });
    try {
      const html = await (await fetch(`/${ROUTES.pages}?${query}`)).text();
      if (mine === this.searches) this.fill('.pages', html);
    } catch {
      this.showStopped();
    }
  }
}
