import type { Paging } from '../../story/paging.js';
import { type Settings, THEMES } from '../../story/settings.js';
import type { Assets, Edition } from '../publication.js';
import { templateText } from '../templates.js';
import { ownStyles } from './own-styles.js';

const SHEETS = ['base', 'text', 'verbatim', 'choices', 'front'];

/** The styles of a built-in theme. An author's own file starts from the default one. */
function themeStyles({ theme, state }: Settings, hasDice: boolean): string {
  const name = THEMES.find((each) => each === theme) ?? THEMES[0];
  const ofState = state === 'sheet' ? ['by-hand', 'sheet'] : hasDice ? ['dice'] : [];
  const sheets = [...SHEETS, ...ofState, `themes/${name}`, 'print'];
  return sheets.map((sheet) => templateText(`styles/${sheet}.css`)).join('\n');
}

/** A theme with the author's own CSS over it. `addressOf` gives the address of a file in `assets` that the CSS names. */
export function stylesFor(
  settings: Settings,
  assets: Assets,
  addressOf: (path: string) => string,
  hasDice = false,
): string {
  const { imports, rules } = ownStyles(settings.theme, assets, addressOf);
  return imports + themeStyles(settings, hasDice) + rules;
}

/** An edition's whole stylesheet. */
export const stylesheet = ({ story, assets }: Edition<Paging>, addressOf: (path: string) => string): string =>
  stylesFor(story.settings, assets, addressOf, story.hasDice);

/** CSS for a `<style>` element, which an author's own could otherwise end. */
export const forStyleElement = (css: string): string => css.replace(/<(?=\/style)/gi, '<\\');
