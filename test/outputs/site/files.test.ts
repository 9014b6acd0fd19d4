import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { build, check, root } from '../../support/cli.js';
import { folder, listFiles, read, write } from '../../support/files.js';
import { pageAfter } from '../../support/pages.js';
import { htmlChecker } from '../../support/valid-html.js';
import { plainText, PICTURE, sampler, TEXT } from './stories.js';

const wordsOf = (html) =>
  html
    .replace(/<head>[^]*<\/head>|<[^>]*>/g, ' ')
    .replace(/\s+/g, ' ')
    .trim();
const choicesOf = (html) => [...html.matchAll(/data-choice="(\d+)"/g)].map((match) => Number(match[1]));

describe('a page', () => {
  test('closes with the words that fit it', () => {
    const site = build(folder(sampler()), '--draft');
    const words = (id) => wordsOf(read(site, `pages/${id}.html`));
    expect(words('quay')).toMatch(/What would you like to do\? Go aboard .* Coins: 1 Bookmark any page .*$/);
    expect(words('timetable')).toMatch(/go back \. What would you like to do\? Coins: 1 Bookmark/);
    expect(words('water')).toMatch(/It is cold\. Sorry, you have lost\..* Ending 2 of 2 Start again$/);
    expect(words('cellar')).toMatch(
      /shut\. Pay to leave Not available Coins: 1 There is no way on from here\. Start again Bookmark/,
    );
    expect(words('moor')).toMatch(/^The Ferry moor This page is not written yet\. Start again/);
  });

  test('numbers neither an only ending nor one that cannot be reached', () => {
    const site = build(folder({ 'story.md': '## A\n\nOver. {ending}\n\n## B\n\nNever. {win}\n' }));
    expect(wordsOf(read(site, 'pages/a.html'))).toBe('Tale A Over. The end. Start again');
    expect(read(site, 'pages/b.html')).not.toContain('Ending');
  });

  test('has no word of the interface that `strings` cannot replace', () => {
    const names =
      'prompt win lose start again by page endingCount choice locked report spoilers notFound home bookmark'.split(' ');
    const strings = `strings:\n${names.map((name) => `  ${name}: «${name.length}»\n`).join('')}`;
    const story = plainText('…\n', `title: Ω\nauthor: Ω\nurl: https://example.org\n${strings}`);
    const site = build(
      folder({ ...story, 'page1.txt': '2:→\n3:\n#\n', 'page2.txt': 'WIN\n#\n', 'page3.txt': 'LOSE\n#\n' }),
    );
    for (const file of ['index.html', '404.html', 'pages/1.html', 'pages/2.html', 'pages/3.html'])
      expect(wordsOf(read(site, file)), file).toMatch(/^[^a-z]*«[^a-z]*$/i);
  });

  test.for([
    ['he', 'rtl'],
    ['az-Arab', 'rtl'],
    ['ar-Latn', 'ltr'],
    ['fa-x', 'rtl'],
    ['fr-CA', 'ltr'],
  ])('in %s runs %s', ([lang, dir]) => {
    expect(read(build(folder(plainText(TEXT, `lang: ${lang}`))), 'pages/1.html')).toContain(
      `<html lang="${lang}" dir="${dir}">`,
    );
  });

  test('keeps markup as text, wherever the story holds it', () => {
    const markup = `<b onclick="x">&amp; <%= 1 %> $& </title>`;
    const settings = ['title', 'author', 'description'].map((key) => `${key}: '${markup}'\n`).join('');
    const story = plainText(
      `${markup}\n`,
      `${settings}strings: { prompt: '${markup}', win: '${markup}', start: '${markup}' }`,
    );
    const shelf = folder({ 'story.yaml': settings });
    write(path.join(shelf, 'a&b'), { ...story, 'page1.txt': `2:${markup}\n3:b\n#\n${markup}\n` });
    const site = build(shelf, '--no-report');
    for (const file of listFiles(site).filter((name) => name.endsWith('.html'))) {
      expect(read(site, file), file).not.toMatch(/<b |<%/);
      expect(read(site, file), file).toContain('&amp;amp; &lt;%= 1 %&gt; $&amp; &lt;/title&gt;');
    }
  });

  test('gets a file name that every system takes', () => {
    const ids = ['con', 'NUL', 'Door', 'ж'.repeat(200), 'index'];
    const pages = ids.map((id) => `## ${id}\n\nHere. {win}\n\n`).join('');
    const story = { 'story.md': `## Start\n\n${ids.map((id) => `- [[${id}]]\n`).join('')}\n${pages}` };
    const names = listFiles(path.join(build(folder(story), '--check-links'), 'pages'));
    expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(6);
    expect(names.filter((name) => /^(con|nul)\./i.test(name) || Buffer.byteLength(name) > 150)).toEqual([]);
  });

  test('called 404 is not the file that a host shows for a wrong address', () => {
    const site = build(folder({ 'story.md': '## Start\n\n[[404]]\n\n## 404\n\n{win}\n' }), '--check-links');
    expect(listFiles(path.join(site, 'pages'))).toEqual(['404.page.html', 'start.html']);
  });

  test('keeps its title from readers alone with `titles: false`', () => {
    const site = build(folder({ 'story.md': '---\ntitles: false\n---\n## Cellar {#a}\n\nDark. {win}\n' }));
    expect(read(site, 'pages/a.html')).not.toContain('Cellar');
    expect(read(site, 'report/index.html')).toContain('Cellar');
  });

  test('puts the field of an answer after its sentence, not within it', async () => {
    const items = '- {answer "a"} *Lean in and [whisper](#b)*, softly.\n- {answer "b"} He waits. [Speak](#b)';
    const { file, html } = pageAfter(build(folder({ 'story.md': `## A\n\n${items}\n\n## B\n\n{win}\n` })));
    expect(html).toContain('<em>Lean in and whisper</em>, softly.<form data-choice="1"');
    expect(html).toContain('He waits. <form data-choice="2"');
    expect(await htmlChecker()(read(file))).toEqual([]);
  });

  test('names its ending, and asks nothing before the one choice of a goto', () => {
    const text =
      '## A\n\n[[B]] [[C]]\n\n## B\n\nYou slip. {goto "C"}\n\n## C\n\n{if visited("B")}{win "<Star>"}{else}{win "Moon"}{end}\n';
    const site = build(folder({ 'story.md': text }), '--no-report');
    expect(wordsOf(pageAfter(site, 1).html)).toBe('B You slip. Continue');
    expect(wordsOf(pageAfter(site, 1, 1).html)).toMatch(
      /^C &lt;Star&gt; Congratulations.* Ending \d of 2 Start again$/,
    );
  });

  test('goes on in a further file past 5,000 choices, those of includes and the footer counted', () => {
    const menu = (count) => '- [On](#end)\n'.repeat(count);
    const text = `---\nfooter: Foot\n---\n## A\n\n${menu(2000)}\n{include "More"}\n\n## More\n\n${menu(2000)}\n## Foot\n\n${menu(1001)}\n## End\n\n{win}\n`;
    const site = build(folder({ 'story.md': text }), '--no-report');
    const [first, second] = [read(site, 'pages/a.html'), read(site, 'pages/a.part2.html')];
    expect(choicesOf(first)).toEqual(Array.from({ length: 5000 }, (_, i) => i + 1));
    expect(first).toContain('rel="next" href="a.part2.html"');
    expect([choicesOf(second), second.includes('rel="next"')]).toEqual([[5001], false]);
  });
});

describe('the title page', () => {
  test('with a url, is canonical, can be shared, and is all that the sitemap lists', () => {
    const site = build(folder(sampler('cover: view.svg\nurl: https://example.org/a&b')), '--draft');
    const html = read(site, 'index.html');
    expect(html).toContain('<link rel="canonical" href="https://example.org/a&amp;b/">');
    expect(html).toContain('og:image" content="https://example.org/a&amp;b/assets/images/view.svg"');
    expect(wordsOf(html)).toMatch(
      /^The Ferry by The turnto.*Mind the gap \. Begin Bookmark any page to keep your place\. The report gives away every ending\. Read the report$/,
    );
    expect(read(site, 'sitemap.xml').match(/<loc>.*?<\/loc>/g)).toEqual(['<loc>https://example.org/a&amp;b/</loc>']);
    expect(read(site, '404.html')).toContain('href="https://example.org/a&amp;b/"');
  });

  test('without a url or a report, links to neither', () => {
    const site = build(folder(plainText()), '--no-report');
    expect(read(site, 'index.html')).not.toMatch(/canonical|report/);
    expect(read(site, '404.html')).not.toMatch(/<link/);
    expect(listFiles(site)).not.toContain('sitemap.xml');
  });
});

describe("an author's stylesheet", () => {
  const styled = (css, files) => folder({ ...plainText(TEXT, 'theme: look/own.css'), 'look/own.css': css, ...files });

  test('comes last, with what it imports and names', () => {
    const css = `\ufeff@import url(https://example.org/f.css);\n@import "parts/fonts.css" screen;\n/* url(no.png) */
      a { background: URL( '../old%20map.svg?v=2#top' ), url(data:,x), url(#id); content: "url(no.png) </style>" }`;
    const fonts = '@import "../own.css"; @font-face { src: url(Face.woff2) }';
    const site = build(
      styled(css, { 'look/parts/fonts.css': fonts, 'look/parts/Face.woff2': 'f', 'old map.svg': PICTURE }),
    );
    const files = listFiles(path.join(site, 'assets'));
    expect(files).toEqual(['fonts/Face.woff2', expect.stringMatching(/^images\/old-map~\w+\.svg$/), 'style.css']);
    const made = read(site, 'assets/style.css');
    expect(made).toMatch(/^@import url\(https:\/\/example.org\/f.css\);\n/);
    expect(made).toMatch(/--color-text:[^]*@media screen {\s*@font-face { src: url\("fonts\/Face.woff2"\) }\s*}/);
    expect(made).toContain(`url("${files[1]}#top"), url(data:,x), url(#id); content: "url(no.png) </style>" }`);
    expect(read(site, '404.html').match(/<\/style/g)).toHaveLength(2);
  });

  test('may name only files that are in the story', () => {
    const story = styled('a { color: red }\nb { background: url(gone.png), url(../../outside.svg) }');
    write(path.dirname(story), { 'outside.svg': PICTURE });
    expect(check(story).findings).toMatchObject([
      { code: 'missing-file', file: 'look/own.css', line: 2, column: 17 },
      { code: 'missing-file', file: 'look/own.css', line: 2, column: 32 },
    ]);
  });
});

describe('a shelf', () => {
  test('has files that no story can clash with, and lends its url to its stories', () => {
    const shelf = folder({
      'story.yaml': 'url: https://example.org/\ntheme: own.css',
      'own.css': 'h1 { color: teal }',
    });
    for (const name of ['assets', 'index.html', '404.html', 'sitemap.xml', 'a #1'])
      write(path.join(shelf, name), plainText());
    const site = build(shelf, '--check-links');
    const links = [...read(site, 'index.html').matchAll(/<a href="(.*?)\/index.html"/g)].map((match) => match[1]);
    expect(links).toEqual(['_404.html', 'a%20%231', 'assets', '_index.html', '_sitemap.xml']);
    expect(read(site, '_assets/style.css')).toContain('teal');
    expect(read(site, 'a #1/index.html')).toContain('rel="canonical" href="https://example.org/a%20%231/"');
    expect(read(site, 'sitemap.xml').match(/<loc>/g)).toHaveLength(6);
  });

  test('gives each story a directory that every system takes, and keeps the names that are fine', () => {
    const shelf = folder({});
    for (const name of ['con', 'aux.old', 'Part 1: Dawn', 'Twin', 'twin', 'why.', 'Él & I'])
      write(path.join(shelf, name), plainText());
    const site = build(shelf, '--no-report', '--check-links');
    const directories = listFiles(site).flatMap((file) => file.match(/^(.*)\/index\.html$/)?.[1] ?? []);
    const names = directories.map((name) => name.replace(/~[\da-f]{10}$/, '~'));
    expect(names).toEqual(['Part-1-Dawn~', 'Twin', 'aux-old~', 'con~', 'twin~', 'why-~', 'Él & I']);
  });

  test('of the bundled stories is valid HTML with no broken link, and its pages are light', async () => {
    const site = build(path.join(root, 'stories'), '--check-links');
    const sample = build(folder(sampler()), '--draft');
    const faultsIn = htmlChecker();
    // A page's further variants differ only in their words.
    const pagesOf = (dir) =>
      listFiles(dir)
        .filter((file) => /^[^.]*\.html$/.test(file))
        .map((file) => path.join(dir, file));
    for (const file of [...pagesOf(site), ...pagesOf(sample)]) expect(await faultsIn(read(file)), file).toEqual([]);
    for (const file of pagesOf(site).filter((name) => path.basename(path.dirname(name)) === 'pages'))
      expect(gzipSync(read(file)).length + gzipSync(read(file, '../../assets/style.css')).length, file).toBeLessThan(
        15_000,
      );
  });
});
