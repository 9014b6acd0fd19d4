// What the preview's script and its server say to each other.

/** No story on a shelf can have this name, since names that start with a dot are skipped. */
const OWN = '.turnto/';

export const ROUTES = {
  script: `${OWN}preview.js`,
  style: `${OWN}panel.css`,
  /** A stream with a message for each change. */
  events: `${OWN}events`,
  /** `?at=PATH` gives the `Standing` of a page. */
  standing: `${OWN}standing`,
  /** `?at=PATH&find=WORDS` gives links to pages, as HTML. */
  pages: `${OWN}pages`,
} as const;

export interface Standing {
  /** Differs from the page's own exactly when loading it again would show something else. */
  readonly tag: string;
  /** HTML, for the story's own pages. */
  readonly panel?: { readonly summary: string; readonly details: string };
}
