import axe from 'axe-core';

const RULES = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa', 'best-practice'];
/** No other rule can tell dark from light. */
const OF_COLOUR = ['color-contrast', 'link-in-text-block'];

/** What axe-core finds on the tab's page, light and dark, and whether the page scrolls sideways. */
export async function accessFaults(tab) {
  const name = tab.url().split('/').slice(-3).join('/');
  const { width } = tab.viewportSize();
  if (!(await tab.evaluate(() => 'axe' in window))) await tab.evaluate(axe.source);
  const faults =
    (await tab.evaluate(() => document.documentElement.scrollWidth)) > width ? [`${name} is too wide`] : [];
  for (const colorScheme of ['light', 'dark']) {
    await tab.emulateMedia({ colorScheme });
    const options = {
      runOnly: colorScheme === 'light' ? RULES : OF_COLOUR,
      preload: false,
      resultTypes: ['violations'],
    };
    const { violations } = await tab.evaluate((options) => window.axe.run(options), options);
    faults.push(...violations.map(({ id, nodes }) => `${name}, ${width}, ${colorScheme}: ${id} at ${nodes[0].html}`));
  }
  return faults;
}
