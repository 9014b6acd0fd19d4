import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { build, check, turnto } from '../support/cli.js';
import { folder, read } from '../support/files.js';

const STORY = `---\nvars: { lucky: false }\n---\n
## Fork\n\n- [Dig](#pit) {set lucky = true}\n- [Fall](#pit)\n- [Leave](#road)\n
## Pit\n\n{if lucky}{win}{else}{lose}{end}\n\n## Road\n\n{ending}\n\n## Nowhere\n\n{win}\n`;
const titled = (title) => `---\ntitle: ${title}\n---\n\n## Only\n\n{win}\n`;

function addFrom(dir, options = {}) {
  const run = turnto(['rank', path.join(dir, 'rankings.txt'), '--from', dir], options);
  return options.exit ? run.stderr : read(dir, 'rankings.txt');
}

test('--from adds each reachable ending once, however its line is reworded', () => {
  const story = folder({ 'story.md': STORY, 'rankings.txt': '1200 The long way home [road]\n' });
  const expected = '1000 Pit (lose) [pit lose]\n1000 Pit (win) [pit win]\n1200 The long way home [road]\n';
  expect([addFrom(story), addFrom(story)]).toEqual([expected, expected]);
});

test('a numbered ending is known by its opening words', () => {
  const story = folder({ 'page1.txt': '2:a\n3:b\n#\n', 'page2.txt': 'WIN\n#\nDry\nland.\n', 'page3.txt': 'LOSE\n#\n' });
  expect(addFrom(story)).toBe('1000 Page 2 (win: "Dry land.") [2]\n1000 Page 3 (lose) [3]\n');
});

test('nothing is written for a broken story or a single ending, nor over the story', () => {
  for (const [text, message] of [
    ['## A\n\n[Go](#b)\n', 'missing-page'],
    [titled('One'), 'needs two items'],
  ]) {
    const story = folder({ 'story.md': text });
    expect(addFrom(story, { exit: 1 })).toContain(message);
    expect(fs.readdirSync(story)).toEqual(['story.md']);
  }
  const story = folder({ 'story.md': STORY });
  expect(turnto(['rank', path.join(story, 'story.md'), '--from', story], { exit: 2 }).stderr).toContain(
    'part of the story',
  );
});

test('the report shows the ranking, best first and as text', () => {
  const site = build(folder({ 'story.md': STORY, 'rankings.txt': '987 <b>worst</b>\r\n1234 finest\r\n' }));
  expect(read(site, 'report/index.html')).toMatch(/finest[^]*1,234[^]*&lt;b&gt;worst[^]*987/);
});

test("a shelf's index follows its ranking, with unranked stories last", () => {
  const stories = { a: 'Ash', b: 'Birch', c: 'Cedar', d: 'Deal' };
  const files = Object.entries(stories).map(([dir, title]) => [`${dir}/story.md`, titled(title)]);
  const shelf = folder({ ...Object.fromEntries(files), 'rankings.txt': '900 Birch\n1100 Old title [d]\n950 c\n' });
  const links = read(build(shelf), 'index.html').match(/(?<=href=")\w(?=\/index)/g);
  expect([...new Set(links)]).toEqual([...'dcba']);
  expect(addFrom(shelf)).toBe('900 Birch\n950 c\n1000 Ash [a]\n1100 Old title [d]\n');
});

test('a bad line is a finding, in a story and on a shelf', () => {
  const bad = { 'rankings.txt': '1 fine\n\nfirst place\n' };
  for (const dir of [folder({ 'story.md': titled('A'), ...bad }), folder({ 'a/story.md': titled('A'), ...bad })]) {
    expect(check(dir)).toMatchObject({ ok: false, findings: [{ code: 'bad-ranking', file: 'rankings.txt', line: 3 }] });
  }
});
