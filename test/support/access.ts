import axe from 'axe-core';

const RULES = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa', 'best-practice'];

/** What axe-core finds on the tab's page, light and dark, and whether the page scrolls sideways. */
export async function accessFaults(tab) {
  const name = tab.url().split('/').slice(-3).join('/');
  const { width } = tab.viewportSize();
  await tab.evaluate(axe.source);
  const faults =
    (await tab.evaluate(() => document.documentElement.scrollWidth)) > width ? [`${name} is too wide`] : [];
  for (const colorScheme of ['light', 'dark']) {
    await tab.emulateMedia({ colorScheme });
    const options = { runOnly: RULES, preload: false, resultTypes: ['violations'] };
    const { violations } = await tab.evaluate((options) => window.axe.run(options), options);
    faults.push(...violations.map(({ id, nodes }) => `${name}, ${width}, ${colorScheme}: ${id} at ${nodes[0].html}`));
  }
  return faults;
}
