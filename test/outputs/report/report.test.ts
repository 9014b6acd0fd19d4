import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { manual } from '../../docs/examples.js';
import { build, check, root } from '../../support/cli.js';
import { folder, listFiles, read, snapshot } from '../../support/files.js';
import { pageAfter } from '../../support/pages.js';
import { FERRY, numbered } from '../../support/stories.js';
import { htmlChecker } from '../../support/valid-html.js';
import { wordsIn } from './reading.js';
import { CELLAR, corridor, hostile, KEEP } from './stories.js';

const sectionOf = (site, id, file = 'index.html') =>
  new RegExp(`<section id="${id}"[^]*?</section>`).exec(read(site, 'report', file))[0];
const linksIn = (site, html, file = 'index.html') =>
  [...html.matchAll(/ href="([^"]*)"/g)].map(
    ([, href]) => new URL(href, pathToFileURL(path.join(site, 'report', file))),
  );

test('the report says what is so', () => {
  const site = build(folder({ 'story.md': CELLAR }), '--draft');
  const words = (id) => wordsIn(sectionOf(site, id));
  expect(words('verdict')).toMatch(
    /can be won.*1 choice to a page not yet written, 1 trap, 1 unreachable page and 1 choice that is never open/,
  );
  expect(words('verdict')).toContain('Endings 2 1 win, 1 loss');
  // The hall has 4 open choices, and 5 with the lamp, which makes a win 1/4 × 1/2 × 2/9.
  expect(words('verdict')).toContain('Wins 2.8% Loses 55.6% Never ends 41.7%');
  expect(words('findings')).toMatch(
    /trap .* story.md, line 18, on Hall - \[Wander off\]\(#maze\) Route: 1 choice Hall Wander off Maze/,
  );
  expect(words('walkthrough')).toContain(
    'Hall Search the pantry choice 2 Pantry Take it back choice 1 Hall Go down choice 1 Cellar Win',
  );
  expect(words('endings')).toMatch(/Cellar Win 2.8%Route: 3 choices.* Fall Loss 55.6%Route: 1 choice Hall Jump Fall/);
  expect(words('no-return')).toMatch(/at 3 choices.*Hall Climb up Goes on to Stairs.* Hall Jump Ends at Fall/);
  expect(words('pages')).toMatch(
    /Hall 15 0 2 From Pantry Attic \(never taken\) To .*Maze \(can trap\) .*Pantry 7 1 1 .* Attic Unreachable 4 – 0 .* Status Only included 3 – 0/,
  );
  expect(words('variables')).toContain(
    'Values false true Set on Pantry story.md:23 Read on Hall story.md:10 Status story.md:50',
  );
});

test.each([
  [FERRY, /can be won\. Nothing is wrong/],
  [{ 'story.md': '## A\n\n{ending}\n' }, /has no winning ending\. Nothing is wrong.*Ends otherwise 100%/],
  [{ 'story.md': '## A\n\n{if false}{win}{end}{lose}\n' }, /cannot be won\..*no way of playing reaches it/],
  [{ 'story.md': '## A\n\n[Again](#a)\n' }, /1 trap.*Endings 0 none can be reached.*Never ends 100%/],
  [corridor(200), /Wins 1 in 1.3 × 10\^30 Loses &gt;99.9%/],
])('the verdict on story %# fits it', (files, verdict) => {
  expect(wordsIn(sectionOf(build(folder(files)), 'verdict'))).toMatch(verdict);
});

test('each step of a route opens the file that a reader meets there', () => {
  const story = path.join(root, 'stories/insufficient-address');
  const [site, { walkthrough, endings }] = [build(story), check(story)];
  const filesOn = (route) =>
    route.map((_, i) => pageAfter(site, ...route.slice(0, i).map(({ choice }) => choice)).file);
  const filesIn = (html) => linksIn(site, html).map((url) => fileURLToPath(url));
  expect(filesIn(sectionOf(site, 'walkthrough'))).toEqual(filesOn(walkthrough));
  const routes = sectionOf(site, 'endings')
    .match(/<details[^]*?<\/details>/g)
    .map(filesIn);
  expect(routes.sort()).toEqual(endings.map(({ route }) => filesOn(route)).sort());
});

test('long lists are split without losing a row, and so are long routes', () => {
  const site = build(folder(corridor(2400)));
  const rows = (id, pattern) =>
    listFiles(path.join(site, 'report'))
      .filter((file) => file.startsWith(`${id}-`))
      .flatMap((file) => sectionOf(site, id, file).match(pattern));
  expect(new Set(rows('pages', /(?<=scope="row"><a[^>]*>Page )\d+/g)).size).toBe(2401);
  expect(rows('endings', /class="odds"/g)).toHaveLength(1201);
  expect(rows('walkthrough', /On from \d+/g)).toEqual(Array.from({ length: 1200 }, (_, i) => `On from ${2 * i + 1}`));
  const [win] = /<li class="is-win">[^]*?<li class="is-lose">/.exec(sectionOf(site, 'endings'));
  expect(wordsIn(win)).toContain('Page 9 On from 9 1,191 more steps Steps 1–200 201–400');
  const whole = win.replace(/<a href="(steps-\d+.html)">/g, (_, file) => read(site, 'report', file));
  expect(new Set(whole.match(/On from \d+/g)).size).toBe(1200);
  expect(wordsIn(sectionOf(site, 'no-return'))).toContain(
    'at 1,200 choices. Each ends the story at once. Only the nearest 500',
  );
  expect(read(site, 'report/index.html').length).toBeLessThan(150_000);
});

test('a choice without words is given by its number', () => {
  const site = build(folder(numbered('3:\n2:\n#\n', 'WIN\n#\n', 'LOSE\n#\n')));
  expect(wordsIn(sectionOf(site, 'walkthrough'))).toContain('Page 1 Choice 2');
});

test.each([
  ['a draft', () => ({ 'story.md': CELLAR })],
  ['hostile words', hostile],
  ['a long story', () => corridor(500)],
  ['dice and sets', () => ({ 'story.md': KEEP })],
])('the report on %s is valid HTML, links only to what exists, and is the same each time', async (_, files) => {
  const story = folder(files());
  const site = build(story, '--draft');
  const faultsIn = htmlChecker('html-validate:a11y');
  for (const file of listFiles(path.join(site, 'report')).filter((name) => /\.(html|svg)$/.test(name))) {
    const text = read(site, 'report', file);
    for (const url of linksIn(site, text, file)) {
      expect(fs.existsSync(url), url.href).toBe(true);
      if (url.hash) expect(read(fileURLToPath(url))).toContain(` id="${url.hash.slice(1)}"`);
    }
    if (file.endsWith('.html')) expect(await faultsIn(text), file).toEqual([]);
  }
  expect(snapshot(path.join(build(story, '--draft'), 'report'))).toEqual(snapshot(path.join(site, 'report')));
});

test('--no-report writes nothing under report/', () => {
  expect(listFiles(build(folder(FERRY), '--no-report')).filter((file) => file.startsWith('report'))).toEqual([]);
});

test('report.json is what check prints, and report.md has each of its keys', () => {
  const story = folder({ 'story.md': CELLAR });
  const [report, keys] = [check(story, '--draft'), new Set()];
  expect(JSON.parse(read(build(story, '--draft'), 'report/report.json'))).toEqual(report);
  const others = [[KEEP], [KEEP, '--state', 'sheet', '--analysis', 'sampled'], [KEEP.replace('hp -= 1', 'hps -= 1')]];
  const reports = [report, ...others.map(([text, ...flags]) => check(folder({ 'story.md': text }), ...flags))];
  JSON.stringify(reports, (key, value) => (/^[a-z]/.test(key) && keys.add(key), value));
  expect([...keys]).toEqual(expect.arrayContaining(['name', 'rolls', 'silent', 'margin', 'games', 'fix']));
  expect([...keys].filter((key) => !read(manual('report.md')).includes(`\`${key}\``))).toEqual([]);
});
