import { expect, test } from 'vitest';
import { THEMES } from '../../../src/story/settings.js';
import { accessFaults } from '../../support/access.js';
import { describeInBrowser, fileAddress, openTab } from '../../support/browser.js';
import { build } from '../../support/cli.js';
import { folder } from '../../support/files.js';
import { braid, BRIDGE, CELLAR, cellar, corridor, HOSTILE, hostile, KEEP, longWay } from './stories.js';

async function visit(site, file, width, options = {}) {
  const tab = await openTab({ viewport: { width, height: 800 }, reducedMotion: 'reduce', ...options });
  await tab.goto(fileAddress(site, 'report', file));
  return tab;
}

const withoutScript = (files, width) =>
  visit(build(folder(typeof files === 'string' ? { 'story.md': files } : files)), 'index.html', width, {
    javaScriptEnabled: false,
  });

async function faultsIn(site, file = 'index.html') {
  const tab = await visit(site, file, 320);
  await tab.evaluate(() => [...document.querySelectorAll('details')].slice(0, 8).forEach((each) => (each.open = true)));
  const narrow = await accessFaults(tab);
  await tab.setViewportSize({ width: 1280, height: 800 });
  return [...narrow, ...(await accessFaults(tab))];
}

describeInBrowser('the report', () => {
  test.for(THEMES)('meets WCAG 2.2 AA in %s, and never scrolls sideways', async (theme) => {
    expect(await faultsIn(build(folder({ 'story.md': cellar(`theme: ${theme}`) }), '--draft'))).toEqual([]);
  });

  test('does so too with an overview and split tables', { timeout: 240_000 }, async () => {
    const site = build(folder(corridor(2004)));
    expect([...(await faultsIn(site)), ...(await faultsIn(site, 'pages-3.html'))]).toEqual([]);
  });

  test('and with dice and sets', async () => {
    expect(await faultsIn(build(folder({ 'story.md': KEEP })))).toEqual([]);
  });

  test("shows a story's words as text, in their own language", async () => {
    const site = build(folder(hostile()));
    expect(await faultsIn(site)).toEqual([]);
    const tab = await visit(site, 'index.html', 1280);
    for (const place of ['h1', '#walkthrough a', '#walkthrough .taken', '#no-return .taken', '#ranking tbody']) {
      expect((await tab.locator(place).allTextContents()).join(), place).toContain(HOSTILE);
    }
    expect(await tab.locator('h1 [lang=ar][dir=rtl]').textContent()).toBe(HOSTILE);
    expect(await tab.locator('script, i').count()).toBe(0);
    const map = await visit(site, 'map.svg', 1280);
    expect(await map.locator('a > title').first().textContent()).toContain(HOSTILE);
    expect(await map.locator('script, parsererror').count()).toBe(0);
  });

  test.for([320, 1280])('has one map at %i pixels, which leads into the story', async (width) => {
    const tab = await visit(build(folder({ 'story.md': CELLAR }), '--draft'), 'index.html', width);
    await tab.locator('#map').getByRole('link', { name: 'Maze (trap)' }).click();
    expect(await tab.locator('main').getAttribute('data-page')).toBe('maze');
  });

  test("unfolds the middle of a route, and the rest of a variable's pages", async () => {
    const tab = await withoutScript(longWay(39), 375);
    const steps = tab.locator('#findings .route li:visible');
    expect(await steps.count()).toBe(10);
    await tab.locator('#findings').getByText('31 more steps').click();
    expect(await steps.locator('a').allInnerTexts()).toEqual([
      ...Array.from({ length: 40 }, (_, i) => `Step ${i}`),
      'Pit',
    ]);
    await tab.locator('#variables').getByText('and 19 more').click();
    expect(await tab.locator('#variables a:visible').count()).toBe(39);
  });

  test('tells rare endings apart', async () => {
    const tab = await withoutScript(corridor(48), 375);
    const odds = await tab.locator('#endings .odds b').allInnerTexts();
    expect([odds[0], odds[1], odds[7], odds[12]]).toEqual(['1 in 17\u00a0million', '50%', '1 in 130', '1 in 4,100']);
    expect(new Set(odds.slice(1)).size).toBe(24);
  });

  test('opens the variant that wins from a box marked Win, and names the puzzle on the way', async () => {
    const tab = await withoutScript(BRIDGE, 1280);
    expect(await tab.locator('#walkthrough li').nth(1).innerText()).toMatch(/Solve the puzzle first\s+Cross with/);
    for (const link of [tab.locator('#map').getByRole('link', { name: 'Bridge (win' }), tab.locator('#p3 th a')]) {
      await link.click();
      expect(await tab.locator('main').getAttribute('data-ending')).toBe('win');
      await tab.goBack();
    }
  });

  test.for([375, 1280])('draws 120 tangled pages at %i pixels, and Back keeps the place', async (width) => {
    const tab = await withoutScript(braid(120, 40), width);
    expect(await tab.locator('#map .node:visible').count()).toBe(120);
    const name = tab.locator('#map .name:visible', { hasText: 'Room 100' });
    expect((await name.boundingBox()).x).toBeLessThan(width - 100);
    await name.scrollIntoViewIfNeeded();
    const place = await name.boundingBox();
    await name.click();
    expect(await tab.locator('main').getAttribute('data-page')).toBe('room-100');
    await tab.goBack();
    await expect.poll(() => name.boundingBox()).toEqual(place);
  });

  test('leads from the overview into the list of pages, where any story can be walked', async () => {
    const tab = await withoutScript(corridor(1004), 375);
    const row = tab.locator('tr:target');
    const follow = async (link) => {
      await link.click();
      await tab.waitForLoadState();
      return row.locator('th a').innerText();
    };
    expect(await follow(tab.locator('#map').getByRole('link', { name: 'Win: 1' }))).toBe('Page 1005');
    for (const page of ['1003', '1001', '999', '1001', '1002'])
      expect(await follow(row.getByRole('link', { name: page, exact: true }))).toBe(`Page ${page}`);
  });
});
