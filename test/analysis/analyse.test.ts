import { expect, test } from 'vitest';
import { placesIn, range, reportOf, vars } from '../support/stories.js';

test('a key used on the wrong door is a trap, with a route that ends inside it', async () => {
  const story = `${vars('key: true')}## Hall\n\n- {if key} [Cupboard](#cupboard) {set key = false}\n- {needs key} [Front door](#out)\n- [Wait](#hall)\n\n## Cupboard\n\n[Back](#hall)\n\n## Out\n\n{win}`;
  expect(await reportOf(story)).toMatchObject({
    findings: [
      { code: 'trap', line: 7, column: 12, page: 'hall', route: [{ page: 'hall', choice: 1 }, { page: 'cupboard' }] },
    ],
    odds: { win: 0.5, lose: 0, neutral: 0, never: 0.5 },
  });
});

test('of two shortest wins, the lower choice at the earliest step is taken', async () => {
  const { walkthrough } = await reportOf(
    '## A\n\n[[A]] [[C]] [[B]]\n\n## B\n\n[[W]]\n\n## C\n\n[[A]] [[W]]\n\n## W\n\n{win}',
  );
  expect(walkthrough).toEqual([{ page: 'a', choice: 2 }, { page: 'c', choice: 2 }, { page: 'w' }]);
});

test('dead text is reported at its outermost branch, and after an ending', async () => {
  const story =
    '## A\n\n{if false}\nOne {if true}two{end}.\n{else if false}\n{else}\nThree.\n{end}\n\n{win}\n\nFour.\n\nFive.';
  expect(placesIn(await reportOf(story))).toEqual(['dead-text story.md:3:1', 'dead-text story.md:12:1']);
});

test('a guarded choice that never shows is a dead choice and no dead text, in an included page too', async () => {
  const story = '## A\n\n{include "Menu"}\n\n## Menu\n\n- {if false} So [fly](#b), {1}.\n- [Walk](#b)\n\n## B\n\n{win}';
  expect(placesIn(await reportOf(story))).toEqual(['dead-choice story.md:7:17']);
});

test('a story without any win is not unwinnable, and a placeholder is neither trap nor variant', async () => {
  const report = await reportOf('## A\n\n[[B]] [[Later]]\n\n## B\n\n{ending}', { draft: true });
  expect(report).toMatchObject({
    ok: true,
    winnable: false,
    pages: 2,
    variants: 2,
    odds: { neutral: 0.5, never: 0.5 },
    findings: [{ code: 'missing-page', severity: 'warning' }],
  });
});

test('only the first 100 endings and findings of a code have routes', async () => {
  const pages = range(150).map((i) => `## P${i}\n\n[[E${i}]] [[Pit]] [[P${i + 1}]]\n\n## E${i}\n\n{lose}\n\n`);
  const { endings, findings } = await reportOf(`${pages.join('')}## P150\n\n{win}\n\n## Pit\n\n[[Pit]]`);
  expect([endings, findings].map((all) => [all.length, all.filter(({ route }) => route).length])).toEqual([
    [151, 100],
    [150, 100],
  ]);
});
