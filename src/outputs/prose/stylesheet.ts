import { type Settings, THEMES } from '../../story/settings.js';
import type { Edition } from '../publication.js';
import { templateText } from '../templates.js';
import { ownStyles } from './own-styles.js';

const SHEETS = ['base', 'choices', 'front'];

/** The styles of a built-in theme. An author's own file starts from the default one. */
export function themeStyles({ theme }: Settings): string {
  const name = THEMES.find((each) => each === theme) ?? THEMES[0];
  return [...SHEETS, `themes/${name}`, 'print'].map((sheet) => templateText(`styles/${sheet}.css`)).join('\n');
}

/** An edition's whole stylesheet. `addressOf` gives the address of a file in `assets` that the author's CSS names. */
export function stylesheet({ graph, assets }: Edition, addressOf: (path: string) => string): string {
  const { settings } = graph.story;
  const { imports, rules } = ownStyles(settings.theme, assets, addressOf);
  return imports + themeStyles(settings) + rules;
}
