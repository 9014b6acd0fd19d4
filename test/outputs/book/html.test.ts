import { expect, test } from 'vitest';
import { describeInBrowser, fileAddress, openTab } from '../../support/browser.js';
import { read } from '../../support/files.js';
import { htmlChecker } from '../../support/valid-html.js';
import { exported, ferry, longMenu, mill, PNG, sectionsOf, SVG } from './support.js';

const illustrated = {
  'story.md': ferry
    .replace('Gulls.', '![Gulls](gulls.png) ![A buoy](buoy.svg)')
    .replace('Cold.', '![The last gulls](gulls.png)')
    .replace('Nobody comes here.', '![A lamp](lamp.svg)'),
  'gulls.png': PNG,
  'buoy.svg': SVG,
  'lamp.svg': `<!-- unseen -->${SVG}`,
};

test.each(['html', 'print'])('%s is valid, needs no other file, and stores each image once', async (format) => {
  const html = read(exported(illustrated, format).file);
  const times = (name) => html.split(Buffer.from(illustrated[name]).toString('base64')).length - 1;
  expect(['gulls.png', 'buoy.svg', 'lamp.svg'].map(times)).toEqual([1, 1, 0]);
  expect(html.match(/alt="[^"]*gulls"/gi)).toHaveLength(3);
  expect(html).not.toMatch(/<script|(href|src)="(?!#|data:)/);
  expect(await htmlChecker()(html)).toEqual([]);
});

test('has a section for each variant that a reader can reach', () => {
  const sections = sectionsOf(exported({ 'story.md': ferry }, 'html').file);
  expect(sections.map(({ page }) => page).sort()).toEqual(['beach', 'island', 'quay', 'quay', 'sea']);
});

describeInBrowser('the html export', () => {
  async function open(files, options = { javaScriptEnabled: false }) {
    const tab = await openTab(options);
    await tab.goto(fileAddress(exported(files, 'html').file));
    return tab;
  }
  const shown = (tab) => tab.locator('main').innerText();
  const pick = (tab, name) => tab.getByRole('link', { name }).click();

  test('plays to a win with JavaScript off, and Back undoes', async () => {
    const tab = await open({ 'story.md': ferry });
    expect(await shown(tab)).not.toContain('Gulls');
    await pick(tab, 'Begin');
    expect(await shown(tab)).not.toContain('One boat');
    expect(await tab.getByRole('link', { name: 'Pay the ferryman' }).count()).toBe(0);
    for (const name of ['Comb the beach', 'walk back', 'Pay the ferryman']) await pick(tab, name);
    expect(await tab.locator('[data-page]:visible').getAttribute('data-ending')).toBe('win');
    await tab.reload();
    expect(await shown(tab)).toContain('Dry land.');

    await tab.goBack();
    expect(await shown(tab)).toMatch(/Gulls\.(?!.*(Comb|Not available|Dry land))/s);
    await tab.goBack();
    await tab.goBack();
    expect(await shown(tab)).toMatch(/Comb the beach.*Not available/s);
    await tab.goBack();
    expect(await shown(tab)).toContain('One boat a day.');
  });

  test('opens each page at its top, whatever its name', async () => {
    const long = 'Steps.\n\n'.repeat(80);
    const tab = await open({ 'story.md': `## Top\n\n${long}[On](#café)\n\n## Café\n\n${long}{win}\n` }, {});
    for (const name of ['Begin', 'On']) await pick(tab, name);
    expect(await tab.evaluate(() => [scrollY, document.activeElement.dataset.page])).toEqual([0, 'café']);
  });

  test.each([
    ['compiled', false],
    ['sheet', true],
  ])('goes Back to where the reader was on a %s page', async (state, javaScriptEnabled) => {
    const long = 'Steps.\n\n'.repeat(80);
    const story = `---\nstate: ${state}\n---\n## Top\n\n${long}[On](#low)\n\n${long}## Low\n\n${long}{win}\n`;
    const tab = await open({ 'story.md': story }, { javaScriptEnabled });
    await pick(tab, 'Begin');
    await tab.locator('[data-choice]:visible').scrollIntoViewIfNeeded();
    const place = await tab.evaluate(() => scrollY);
    expect(place).toBeGreaterThan(1000);
    await tab.locator('[data-choice]:visible').click();
    await expect.poll(() => shown(tab)).toContain('Low');
    await tab.goBack();
    await expect.poll(() => tab.evaluate(() => scrollY)).toBe(place);
  });

  test('folds a reveal, asks for an answer, and returns, with JavaScript off', async () => {
    const tab = await open(mill);
    await pick(tab, 'Begin');
    expect(await shown(tab)).not.toContain('Keep out');
    await tab.locator('summary:visible').click();
    expect(await shown(tab)).toContain('Keep out');
    await tab.getByRole('textbox').fill(' Flour');
    await tab.getByRole('button', { name: 'Speak' }).click();
    await expect.poll(() => shown(tab)).toMatch(/^Loft/);
    for (const name of ['Notes', 'Close']) await pick(tab, name);
    expect(await shown(tab)).toMatch(/^Loft/);
  });

  test('draws an image that repeats', async () => {
    const tab = await open(illustrated);
    await pick(tab, 'Begin');
    expect(await tab.getByRole('img', { name: 'Gulls' }).boundingBox()).toMatchObject({ width: 3, height: 2 });
  });

  test("carries the author's own styles, and the files that they name", async () => {
    const files = {
      'story.md': ferry.replace('vars:', 'theme: look/own.css\nvars:'),
      'look/own.css': '@import "more.css"; h1::after { content: "</style><p>" }',
      'look/more.css': 'h1 { background: url(../gulls.png) }',
      'gulls.png': PNG,
    };
    const heading = (await open(files, {})).getByRole('heading');
    const styles = await heading.evaluate((h1) => [
      getComputedStyle(h1).backgroundImage,
      getComputedStyle(h1, '::after').content,
    ]);
    expect(styles).toEqual([`url("data:image/png;base64,${PNG.toString('base64')}")`, '"</style><p>"']);
  });

  test('shows a long menu a part at a time', async () => {
    const tab = await open(longMenu(5001));
    for (const hook of ['[data-start]', '[rel=next]']) await tab.click(hook);
    expect(await shown(tab)).not.toContain('Left');
    await tab.click('[data-choice="5001"]');
    expect(await shown(tab)).toContain('The street.');
  });
});
