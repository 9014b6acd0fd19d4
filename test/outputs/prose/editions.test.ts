// One story with every kind of text, through the real CLI, in each edition.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { describeInBrowser, fileAddress, openTab } from '../../support/browser.js';
import { build, check, turnto } from '../../support/cli.js';
import { folder, read } from '../../support/files.js';
import { describeWith, findOnPath } from '../../support/programs.js';
import { htmlChecker } from '../../support/valid-html.js';
import { exported, SVG, unzipped } from '../book/support.js';

const JAR = process.env.EPUBCHECK ?? '/usr/share/java/epubcheck.jar';

const files = {
  'story.md': `---
vars: { lamp: false }
---

A blurb.[^blurb]

[^blurb]: Its note.

## Quay

{if lamp}The lamp[^lamp] burns. {end}The ==red== yawl[^boat] waits.

> [!hint]- Stuck?
> Ask the [pilot](http://[::1]/).

![[isle.svg|60x30]] ![[rain.mp3]]

- Who is there?
- The post.

- {once} [Light the lamp](#quay) {set lamp = true}
- [[#^aboard|Board]]

## Deck

14. März
20. März

You sail.[^boat] ^aboard

{win}

[^boat]: A small boat.
[^lamp]: Brass.
`,
  'things/isle.svg': SVG,
  'things/rain.mp3': 'ID3',
};

test('it has no findings, and plays in the terminal', () => {
  expect(check(folder(files)).findings).toEqual([]);
  const { stdout } = turnto(['play', folder(files)], { input: '1\n1\n' });
  expect(stdout).toContain('The red yawl[1] waits.');
  expect(stdout).toMatch(/lamp\[1\] burns. The red yawl\[2\][^]*\[♪ rain.mp3\][^]*\[1\] Brass.\n\n\[2\] A small boat./);
  expect(stdout).toContain('14. März\n20. März\n\nYou sail.[1]\n\n[1] A small boat.');
});

test('the site is valid, plays the sound, and keeps the menu below the dialogue', async () => {
  const out = build(folder(files));
  const quay = fs.readdirSync(`${out}/pages`).find((name) => name.startsWith('quay'));
  const html = read(out, 'pages', quay);
  expect(await htmlChecker()(html)).toEqual([]);
  expect(html).toMatch(/The post[^]*class="prompt"[^]*class="choices"[^]*A small boat/);
  expect(read(out, 'pages', /<audio controls[^>]* src="([^"]*)"/.exec(html)[1])).toBe('ID3');
  expect(read(out, 'index.html')).toContain('Its note.');
  expect(read(out, 'pages/deck.html')).toContain('<li value="20">');
});

test.each(['html', 'print'])('in the %s export each mark leads to a note of its own', (format) => {
  const html = read(exported(files, format).file);
  const ids = [...html.matchAll(/ id="([^"]*)"/g)].map((match) => match[1]);
  const marks = [...html.matchAll(/href="#([^"]*)" role="doc-noteref"/g)].map((match) => match[1]);
  expect(new Set(ids).size).toBe(ids.length);
  expect(new Set(marks).size).toBe(5);
  expect(ids).toEqual(expect.arrayContaining(marks));
  expect(html.includes('<details class="reveal"')).toBe(format === 'html');
});

describeInBrowser('the one-file export', () => {
  test('stays on its page when a mark is followed', async () => {
    const tab = await openTab({ javaScriptEnabled: false });
    await tab.goto(fileAddress(exported(files, 'html').file));
    await tab.click('[data-start]');
    await tab.locator('.note-mark a:visible').click();
    expect(await tab.locator('.footnote:visible').allInnerTexts()).toEqual([expect.stringContaining('A small boat.')]);
  });
});

describeWith(fs.existsSync(JAR) && findOnPath('java'), 'Java, and epubcheck.jar')('the EPUB', () => {
  test('names the sound, and passes epubcheck', () => {
    const { file } = exported(files, 'epub');
    expect(Object.values(unzipped(file)).join('')).toMatch(/Its note[^]*\[♪ rain.mp3\]/);
    const run = spawnSync('java', ['-XX:TieredStopAtLevel=1', '-jar', JAR, file, '--failonwarnings'], {
      encoding: 'utf8',
    });
    expect(run.status, run.stderr).toBe(0);
  }, 300_000);
});
