import axe from 'axe-core';
import { expect, test } from 'vitest';
import { describeInBrowser, openTab } from '../support/browser.js';
import { until } from '../support/cli.js';
import { folder, write } from '../support/files.js';
import { QUAY, serve, switches } from '../support/preview.js';

const LONG = QUAY.replace('pence.', `pence.\n\n${'The tide turns.\n\n'.repeat(80)}`);

async function visit(files, options) {
  const story = folder(files);
  const [{ origin }, tab] = [await serve(story), await openTab(options)];
  await tab.goto(`${origin}/pages/quay.html`);
  return {
    tab,
    save: (text) => write(story, { 'story.md': text }),
    sees: (text) => tab.getByText(text).first().waitFor(),
  };
}

async function violations(tab, within) {
  await tab.evaluate(axe.source);
  return tab.evaluate(async (selector) => (await window.axe.run(selector)).violations.map(({ id }) => id), within);
}

describeInBrowser('the preview in a browser', () => {
  test('keeps the place through an edit, an error, a repair and a new bound', async () => {
    const { tab, save, sees } = await visit({ 'story.md': LONG });
    for (const pence of [1, 2, 3]) {
      await tab.click('[data-choice="1"]');
      await sees(`You have ${pence} pence.`);
    }
    const isScrolled = () => until(async () => (await tab.evaluate(() => scrollY)) === 900);
    await tab.evaluate(() => scrollTo({ top: 900, behavior: 'instant' }));

    save(LONG.replace('You have', 'You hold'));
    await sees('You hold 3 pence.');
    await isScrolled();
    save(LONG.replace('You have', '<i>{purse}'));
    await sees('unknown-variable');
    await sees('<i>{purse} {fare} pence.');
    save(LONG);
    await sees('You have 3 pence.');
    await isScrolled();
    save(LONG.replace('max: 3', 'max: 2'));
    await sees('You have 2 pence.');
    await isScrolled();
  });

  test('the panel is folded, tells of the page, follows a save without a reload, and jumps', async () => {
    const { tab, save, sees } = await visit({ 'story.md': QUAY });
    await tab.click('[data-choice="1"]');
    await sees('You have 1 pence.');
    await tab.locator('summary').waitFor();
    expect(await tab.locator('.sheet').isVisible()).toBe(false);
    await tab.click('summary');
    await sees('story.md:7');
    expect(await tab.locator('aside dl').innerText()).toMatch(/^fare\s+1$/);
    expect(await tab.locator('.route').innerText()).toMatch(/^Quay \(1\)\s+Quay$/);

    await tab.evaluate(() => (window.isSamePage = true));
    save(`${QUAY}\n## Lock Gate\n\nWeeds. {lose}\n`);
    await sees('1 elsewhere');
    expect(await tab.evaluate(() => window.isSamePage)).toBe(true);
    await tab.getByLabel('Jump to a page').fill('lock');
    await tab.keyboard.press('Enter');
    await sees('Weeds.');
    await sees('unreachable-page');
  });

  test('the open panel leaves the text clear, and Escape folds it from anywhere', async () => {
    const { tab, sees } = await visit({ 'story.md': QUAY }, { viewport: { width: 1280, height: 720 } });
    await tab.click('summary');
    await sees('Your route here');
    const [text, panel] = [await tab.locator('main').boundingBox(), await tab.locator('aside').boundingBox()];
    expect(text.x + text.width).toBeLessThanOrEqual(panel.x);
    await tab.getByText('pence').click();
    await tab.keyboard.press('Escape');
    await tab.locator('.sheet').waitFor({ state: 'hidden' });
  });

  test('a sheet story keeps what is typed, and the panel picks a roll', async () => {
    const story = (hail) =>
      `---\nstate: sheet\nvars:\n  name: Kit\n  n: 0\n---\n\n## Quay\n\n{ask name "Your name?"}\n\n- {answer "tide"} [Speak](#deck)\n\n## Deck\n\n{set n = 1d100}${hail}, {name}: {n}. {win}`;
    const { tab, save, sees } = await visit({ 'story.md': story('Hail') });
    await tab.getByLabel('Your name?').fill('<b>Zoë</b> & #1%');
    save(story('Hail').replace('## Quay', '## Quay\n\nFog.'));
    await sees('Fog.');
    await expect.poll(() => tab.getByLabel('Your name?').inputValue(), { timeout: 30_000 }).toBe('<b>Zoë</b> & #1%');
    await tab.getByLabel('Your answer').fill('Tide');
    await tab.keyboard.press('Enter');
    await sees('Hail, <b>Zoë</b> & #1%');
    await tab.click('summary');
    await tab.getByLabel('The result of 1d100').fill('77');
    expect(await violations(tab, 'turnto-preview')).toEqual([]);
    await tab.getByRole('button', { name: 'Pick' }).click();
    await sees('#1%: 77.');
    save(story('Ahoy'));
    await sees('Ahoy, <b>Zoë</b> & #1%: 77.');
    await tab.goto(new URL('/', tab.url()).href);
    await tab.locator('.found').getByText('Deck').waitFor();
  });

  test("a sheet story's report opens the very game, and the panel leads to the page as on paper", async () => {
    const story = `---\nstate: sheet\nvars:\n  n: 0\n---\n\n## Quay\n\n{n} fish. {if n == 2}{win}{end}\n\n- {once} [Cast](#quay) {set n += 1}\n- {once} [Net](#quay) {set n += 1}\n`;
    const { tab, save, sees } = await visit({ 'story.md': story });
    await tab.click('summary');
    await tab.getByText('Open the report').click();
    await tab.locator('#walkthrough li a').nth(1).click();
    await sees('1 fish.');
    await sees('{once} "Cast"');
    await tab.getByText('Read it as on paper').click();
    await tab
      .locator('main')
      .getByText(/otherwise|if your/i)
      .first()
      .waitFor();
    save(story.replace('fish', 'eels'));
    await sees('eels');
    await tab.goto(await tab.locator('.sheet-link a').evaluate((link) => link.href));
    expect(await tab.title()).toMatch(/adventure sheet/i);
  });

  test('a tab keeps its values when the server is started again', async () => {
    const story = folder({ 'story.md': QUAY });
    const [{ origin, port, running }, tab] = [await serve(story), await openTab()];
    await tab.goto(`${origin}/pages/quay.html`);
    for (const pence of [1, 2]) {
      await tab.click('[data-choice="1"]');
      await tab.getByText(`You have ${pence} pence.`).waitFor();
    }
    await tab.waitForFunction(() => history.state);
    running.child.kill();
    await tab.getByText('not connected').waitFor();
    write(story, { 'story.md': QUAY.replace('You have', 'You hold') });
    await serve(story, ['--port', port]);
    await tab.getByText('You hold 2 pence.').waitFor();
  });

  test('a long analysis shows its progress, and the report comes when it can', async () => {
    const story = folder({ 'story.md': switches(60) });
    const tab = await openTab();
    const { origin } = await serve(story, ['--port', '0', '--max-states', '1000000000', '--analysis', 'exhaustive']);
    await tab.goto(`${origin}/pages/hub.begin.html`);
    await tab.click('summary');
    await tab.getByText(/Exploring: [\d,]+ states/).waitFor();
    await tab.getByText('Open the report').click();
    await tab.getByText('The report is on its way').waitFor();
    write(story, { 'story.md': QUAY });
    await tab.getByText('This story can be won.').waitFor();
  });

  test.each(['light', 'dark'])(
    'no theme reaches the panel or the errors, and both are accessible: %s',
    async (colorScheme) => {
      const css =
        'html { font-size: 60px } html > *, aside, details { display: none !important; color: red !important }';
      const files = { 'story.md': QUAY.replace('#deck', '#dock'), 'story.yaml': 'theme: own.css', 'own.css': css };
      const { tab, save, sees } = await visit(files, { colorScheme, viewport: { width: 320, height: 640 } });
      await tab.click('summary');
      await sees('missing-page');
      const { x, width } = await tab.locator('details').boundingBox();
      expect([x, width]).toEqual([12, 296]);
      expect(await violations(tab, 'turnto-preview')).toEqual([]);
      save(QUAY.replace('{fare}', '{fair}'));
      await sees('1 error to mend');
      expect(await violations(tab, 'html')).toEqual([]);
      expect(await tab.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    },
  );
});
