import path from 'node:path';
import { expect, test } from 'vitest';
import { THEMES } from '../../../src/story/settings.js';
import { accessFaults } from '../../support/access.js';
import { describeInBrowser, fileAddress, openTab } from '../../support/browser.js';
import { build } from '../../support/cli.js';
import { folder, listFiles, write } from '../../support/files.js';
import { plainText, PICTURE, sampler, TEXT } from './stories.js';

describeInBrowser('every kind of page, at 320 pixels', () => {
  test.for(THEMES)('%s meets WCAG 2.2 AA, light and dark, and never scrolls sideways', async (theme) => {
    const shelf = folder({ 'story.yaml': `theme: ${theme}\nurl: https://example.org/` });
    write(path.join(shelf, 'ferry'), sampler(`theme: ${theme}`));
    write(path.join(shelf, 'text'), { ...plainText(TEXT, `theme: ${theme}\ncover: c.svg`), 'c.svg': PICTURE });
    const site = build(shelf, '--draft');
    const pages = listFiles(site).filter((file) =>
      /^(ferry\/(pages\/.*|index)|text\/(index|pages\/1)|\w+)\.html$/.test(file),
    );
    expect(pages).toHaveLength(11);

    const tab = await openTab({ viewport: { width: 320, height: 640 }, reducedMotion: 'reduce' });
    const faults = [];
    for (const page of pages) {
      await tab.goto(fileAddress(site, page));
      await tab.evaluate(() => document.querySelector('details')?.setAttribute('open', ''));
      faults.push(...(await accessFaults(tab)));
    }
    expect(faults).toEqual([]);
  });

  test('a wide table and a long line of code scroll by keyboard', async () => {
    const tab = await openTab({ viewport: { width: 320, height: 640 } });
    await tab.goto(fileAddress(build(folder(sampler()), '--draft'), 'pages/timetable.html'));
    await tab.keyboard.press('Tab');
    for (const selector of ['.table', 'pre']) {
      await tab.keyboard.press('Tab');
      await tab.keyboard.press('ArrowRight');
      await expect
        .poll(() => tab.locator(selector).evaluate((box) => box.scrollLeft), { timeout: 10_000 })
        .toBeGreaterThan(0);
    }
  });
});
