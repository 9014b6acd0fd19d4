import type { Showing, Variant } from '../../expand/story-graph.js';
import { footerOf, type Page } from '../../story/story.js';
import { isMenu, unfold, type Unfolded } from '../../story/unfold.js';
import { hrefTo } from '../file-names.js';
import { imageTag, ProseRenderer } from '../prose/html.js';
import type { Edition, OutputFile } from '../publication.js';
import { render } from '../templates.js';
import { MOST_CHOICES, splitMenus } from './parts.js';
import { imagePath, pageFile } from './paths.js';
import { livePuzzle, puzzleMark } from './puzzle.js';

/** The files of one page: each of its variants, in as many parts as its menu needs. */
export function storyPageFiles({ graph, assets }: Edition, page: Page): OutputFile[] {
  const { story } = graph;
  let current: { showing: Showing; parts: Unfolded[] } | undefined;
  let prose: ProseRenderer | undefined;

  function partsOf(variant: Variant): Unfolded[] {
    if (current?.showing.variant !== variant) {
      const showing = graph.show(variant);
      current = { showing, parts: splitMenus(unfold(story, showing.scene)) };
    }
    return current.parts;
  }

  function html(variant: Variant, part: number): string {
    const parts = partsOf(variant);
    const [{ content, footer }, { scene }] = [parts[part - 1], (current as { showing: Showing }).showing];
    prose ??= new ProseRenderer({
      choice({ number }, label) {
        const target = current?.showing.targets[number - 1];
        return target
          ? `<a data-choice="${number}" href="${hrefTo(pageFile(story, target))}"${puzzleMark(current?.showing.scene.offers[number - 1])}>${label}</a>`
          : `<span data-choice="${number}">${label}</span>`;
      },
      image: (image) => imageTag(image, `../${hrefTo(imagePath(assets, image.path))}`),
      puzzle: ({ puzzle }) => livePuzzle(puzzle, story),
    });
    const menuAt = content.findIndex(isMenu);
    const made = render('site/page', {
      settings: story.settings,
      page,
      scene,
      text: prose.all(menuAt < 0 ? content : content.slice(0, menuAt)),
      menu: menuAt < 0 ? '' : prose.all(content.slice(menuAt)),
      footer: prose.all(footer),
      next: part < parts.length && hrefTo(pageFile(story, variant, part + 1)),
    });
    // Files are made in order, so after the last there is nothing worth keeping.
    if (part === parts.length && variant === graph.variantsOf(page).at(-1)) current = prose = undefined;
    return made;
  }

  const mayBeLong =
    page.body.choices.length > MOST_CHOICES || page.body.includes.length > 0 || footerOf(story, page) !== undefined;
  return graph.variantsOf(page).flatMap((variant) =>
    Array.from({ length: mayBeLong ? partsOf(variant).length : 1 }, (_, i) => ({
      path: `pages/${pageFile(story, variant, i + 1)}`,
      content: () => html(variant, i + 1),
    })),
  );
}
