import { expect, test } from 'vitest';
import { describeInBrowser, fileAddress, openTab } from '../../support/browser.js';
import { read } from '../../support/files.js';
import { corridor, exported, ferry, longMenu, sectionsOf, textOf } from './support.js';

const printed = (files) => sectionsOf(exported(files, 'print').file);
const turns = ({ text }) => [...text.matchAll(/turn to (\d+)/gi)].map((match) => Number(match[1]));

test('a reader with no pencil follows the numbers to a win', () => {
  const sections = printed({ 'story.md': ferry });
  expect(sections.map(({ number }) => number)).toEqual([1, 2, 3, 4, 5]);
  const after = (section, pick) => sections[turns(section)[pick] - 1];
  const beach = after(sections[0], 0);
  expect(sections[0].text).toContain('Pay the ferryman Not available');
  expect(beach.text).toMatch(/You walk back \(turn to \d\) with it\./);
  expect(after(after(beach, 0), 0).text).toContain('Dry land.');
  for (const section of sections) {
    expect(turns(section)).toEqual(section.links.map((link) => sections.find(({ id }) => id === link).number));
  }
});

test('the shuffle is the same in every release', () => {
  expect(printed(corridor(8)).map(({ page }) => page)).toEqual(['p0', 'p6', 'p4', 'p2', 'p7', 'p3', 'p1', 'p5']);
});

test('no number changes with new words, new headings or a new order of pages', () => {
  const numbers = (text) => printed({ 'story.md': text }).map(turns);
  const [sea] = /## Sea[^#]*/.exec(ferry);
  const edited = ferry
    .replace(sea, '')
    .replace('## Beach', `${sea}## Beach`)
    .replaceAll(/beach/gi, 'Strand')
    .replace('Gulls.', 'Gulls, and *rain*.\n\nMore rain.')
    .replace('One boat', 'A single boat')
    .replace('Ferry &', 'Boat &');
  expect(numbers(edited)).toEqual(numbers(ferry));
});

test('a numbered story keeps its numbers, also on pages that no reader reaches', () => {
  const sections = printed({ ...longMenu(2), 'page4.txt': '5:Up\n3:Out\n#\n', 'page5.txt': '4:Down\n#\n' });
  expect(sections.map(({ page, number }) => [page, number])).toEqual([1, 2, 3, 4, 5].map((n) => [`${n}`, n]));
  expect(sections.map(turns)).toEqual([[2, 3], [], [], [5, 3], [4]]);
});

test('a long menu stays in its section', () => {
  const sections = printed(longMenu(10_001));
  expect(sections.map((section) => turns(section).length)).toEqual([10_001, 0, 0]);
});

test('warns past 1,000 sections', () => {
  const full = exported(corridor(1000), 'print', { flags: ['--strict'] });
  expect(full.stdout).toContain('1,000 sections');
  expect(exported(corridor(1001), 'print').stderr).toMatch(/warning many-sections: .*1,001 sections/);
});

test('speaks the language of the story', () => {
  const strings = 'lang: he\nstrings: { turnTo: "עברו אל {section} <", howToPlay: "התחילו בקטע 1" }';
  const html = read(exported({ 'story.md': ferry.replace('vars:', `${strings}\nvars:`) }, 'print').file);
  expect(html).toContain('<html lang="he" dir="rtl">');
  expect(textOf(html.slice(0, html.indexOf('<section')))).toContain('התחילו בקטע 1');
  expect(textOf(html)).toMatch(/עברו אל \d &lt;/);
  expect(textOf(html.slice(html.indexOf('<body')))).not.toContain('turn to');
});

describeInBrowser('on paper', () => {
  test.each([
    ['A4', 680],
    ['A5', 445],
  ])('a wide table and a wide map keep their shape on %s', async (_, width) => {
    const row = (cell) => `${`| ${cell} `.repeat(7)}|\n`;
    const map = `+${'- '.repeat(36)}+\n`.repeat(3);
    const story = ferry
      .replace('Gulls.', row('Harbourmaster') + row('-') + row('12'))
      .replace('Cold.', `\`\`\`\n${map}\`\`\`\n\n`);
    const tab = await openTab({ viewport: { width, height: 900 } });
    await tab.goto(fileAddress(exported({ 'story.md': story }, 'print').file));
    await tab.emulateMedia({ media: 'print' });
    const overflows = await tab.$$eval('section :is(table, pre code)', (all) =>
      all.map((each) => each.getBoundingClientRect().right > each.closest('section').getBoundingClientRect().right + 1),
    );
    expect(overflows).toEqual([false, false, false]);
    expect(await tab.$eval('pre code', (code) => new Set([...code.getClientRects()].map(({ y }) => y)).size)).toBe(3);
  });

  test('a section is never parted, and the solution of a puzzle is unfolded', async () => {
    const story = corridor(12)['story.md'].replaceAll('- [On]', `${'Steps.\n\n'.repeat(9)}- [On]`);
    const tab = await openTab();
    await tab.goto(fileAddress(exported({ 'story.md': story.replace('Steps.', '{puzzle unscramble}') }, 'print').file));
    await tab.emulateMedia({ media: 'print' });
    // Columns of a fixed height break as pages do, and can be measured.
    await tab.addStyleTag({ content: '.sections { height: 240mm }' });
    const boxes = await tab.$$eval('section', (all) => all.map((each) => [...each.getClientRects()].map(({ x }) => x)));
    expect(boxes.map(({ length }) => length)).toEqual(Array(12).fill(1));
    expect(new Set(boxes.flat()).size).toBeGreaterThan(2);
    expect(await tab.locator('.puzzle-solution li').first().isVisible()).toBe(true);
  });
});
