import { expect, test } from 'vitest';
import { build, turnto } from '../../support/cli.js';
import { folder } from '../../support/files.js';
import { pageAfter } from '../../support/pages.js';
import { FERRY, placesIn, reportOf } from '../../support/stories.js';

const withSettings = (yaml) => reportOf({ 'story.md': '## A\n\n{win}', 'story.yaml': yaml });

test.each([
  ['title: 1984', '1984'],
  ['title: 1.50', '1.50'],
  ['title: null', 'null'],
  ['---\ntitle: "A: b"\n---\n', 'A: b'],
  ['title:\u00a0Word', 'Word'],
  ['# nothing', 'Tale'],
])('%j gives the title %j', async (yaml, title) => {
  expect(await withSettings(yaml)).toMatchObject({ title, findings: [] });
});

test.each([
  ['tilte: A', 'unknown-setting', 1, 'Did you mean "title"?'],
  ['title: A\ntitle: B', 'unknown-setting', 2, 'twice'],
  ['strings:\n  promt: ?!', 'unknown-setting', 2, 'Did you mean "prompt"?'],
  ['title: Room #5', 'stray-text', 1, 'in quotes'],
  ['title: A: b', 'bad-setting', 1, 'in quotes'],
  ['title: [a]', 'bad-setting', 1, 'takes text'],
  ['format: 2', 'bad-setting', 1, 'newer turnto'],
  ['lang: English', 'bad-setting', 1, '"en"'],
  ['url: javascript:alert(1)', 'bad-setting', 1, 'https://'],
  ['theme: nigth', 'bad-setting', 1, 'Did you mean "night"?'],
  ['cover: gone.png', 'missing-file', 1, 'no file'],
  ['start: Nowhere', 'missing-page', 1, 'no page'],
  ['vars:\n\tkey: true', 'bad-setting', 2, 'not tabs'],
  ['vars:\n  end: 1', 'bad-setting', 2, 'own words'],
  ['vars:\n  has key: true', 'bad-setting', 2, 'cannot be'],
  ['vars:\n  n: 1.5', 'bad-setting', 2, 'whole number'],
  ['vars:\n  bag: [a, b]', 'bad-setting', 2, 'list'],
  ['vars:\n  n: {start:1,max:3}', 'bad-setting', 2, 'space after each colon'],
  ['vars:\n  n: { start: 9, max: 3 }', 'bad-setting', 2, 'outside'],
  ['vars:\n  n: { start: true, max: 3 }', 'bad-setting', 2, 'Only a whole number'],
])('%j is one finding', async (yaml, code, line, advice) => {
  expect((await withSettings(yaml)).findings).toMatchObject([
    { code, file: 'story.yaml', line, message: expect.stringContaining(advice) },
  ]);
});

test('settings that cannot be read do not make every variable unknown', async () => {
  expect(placesIn(await reportOf('---\nvars: [\n---\n## A\n\n{key} {win}'))).toEqual(['bad-setting story.md:2:8']);
});

test('markup: markdown formats the site, runs no directive, and leaves the terminal exact', () => {
  const story = folder({ ...FERRY, 'page2.txt': 'WIN\n#\n*Dry* {lose}\n', 'story.yaml': 'markup: markdown' });
  expect(pageAfter(build(story), 1).html).toContain('<em>Dry</em> {lose}');
  expect(turnto(['play', story], { input: '1\n' }).stdout).toContain('\n*Dry* {lose}\n');
});
