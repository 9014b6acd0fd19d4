import { expect, test } from 'vitest';
import { THEMES } from '../../../src/story/settings.js';
import { accessFaults } from '../../support/access.js';
import { describeInBrowser, fileAddress, openTab } from '../../support/browser.js';
import { build } from '../../support/cli.js';
import { folder } from '../../support/files.js';
import { CELLAR, cellar, corridor, HOSTILE, hostile } from './stories.js';

async function visit(site, file, width) {
  const tab = await openTab({ viewport: { width, height: 800 }, reducedMotion: 'reduce' });
  await tab.goto(fileAddress(site, 'report', file));
  return tab;
}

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
});
