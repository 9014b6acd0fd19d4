import axe from 'axe-core';
import { expect, test } from 'vitest';
import { parsePuzzle } from '../../src/puzzles/puzzle.js';
import { PUZZLE_STRINGS } from '../../src/strings/en/puzzles.js';
import { renderPuzzle } from '../../src/outputs/prose/puzzle.js';
import { THEMES } from '../../src/story/settings.js';
import { describeInBrowser, fileAddress, openTab } from '../support/browser.js';
import { build, root } from '../support/cli.js';
import { read } from '../support/files.js';
import { gated, UNSCRAMBLE, winningMoves } from './story.js';

const START = 'se__grtnd_aleyfm';
const arrow = (way) => `Arrow${way[0].toUpperCase()}${way.slice(1)}`;

async function open(story, options = {}, prepare = undefined) {
  const tab = await openTab({ reducedMotion: 'reduce', viewport: { width: 700, height: 1200 }, ...options });
  if (prepare) await tab.addInitScript(prepare);
  await tab.goto(fileAddress(build(story, '--no-report'), 'pages/gate.html'));
  return tab;
}

const cells = (tab) => tab.locator('.puzzle-board td');
const board = async (tab) => (await cells(tab).allTextContents()).join('').replaceAll('blank', '_');
const isOpen = async (tab) => (await tab.locator('a[data-choice="1"]').count()) === 1;
const press = (tab, name) => tab.getByRole('button', { name, exact: true }).click();
const status = (tab) => tab.getByRole('status').textContent();

async function centre(tab, cell) {
  const { x, y, width, height } = await cells(tab).nth(cell).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function dragMouse(tab, ...route) {
  const [from, to] = await Promise.all(route.map((cell) => centre(tab, cell)));
  await tab.mouse.move(from.x, from.y);
  await tab.mouse.down();
  await tab.mouse.move(to.x, to.y, { steps: 4 });
  await tab.mouse.up();
}

async function dragFinger(tab, ...route) {
  const [from, to] = await Promise.all(route.map((cell) => centre(tab, cell)));
  const screen = await tab.context().newCDPSession(tab);
  await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [from] });
  await screen.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [to] });
  await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

async function solve(tab) {
  await cells(tab).nth(2).click();
  for (const name of ['up', 'left']) await press(tab, name);
}

async function goThrough(tab) {
  await tab.click('a[data-choice="1"]');
  await tab.waitForSelector('main[data-ending="win"]');
}

describeInBrowser('puzzles in a browser', () => {
  test('the unscrambler is solved with keys, and each move is announced', async () => {
    const tab = await open(gated(UNSCRAMBLE));
    expect([await board(tab), await isOpen(tab)]).toEqual([START, false]);
    await tab.focus('.puzzle [tabindex="0"]');
    for (const key of ['ArrowRight', 'ArrowRight', 'Shift+ArrowUp']) await tab.keyboard.press(key);
    expect(await status(tab)).toBe('Column C: up 1. t, a, f, blank. ');
    expect(await tab.locator('.puzzle-solution li').allTextContents()).toEqual(['Row 3: left 1']);
    await tab.keyboard.press('Shift+ArrowLeft');
    expect(await status(tab)).toContain('Solved!');
    await goThrough(tab);
  });

  test.each([
    ['mouse', dragMouse],
    ['finger', dragFinger],
  ])('the unscrambler is solved with a %s, a drag being one move', async (_, drag) => {
    const tab = await open(gated(UNSCRAMBLE), { hasTouch: drag === dragFinger });
    await drag(tab, 4, 6);
    await expect.poll(() => board(tab)).toBe('se__tngrd_aleyfm');
    await press(tab, 'Undo');
    await expect.poll(() => board(tab)).toBe(START);
    await drag(tab, 6, 2);
    await drag(tab, 13, 12);
    await goThrough(tab);
  });

  test('progress survives a reload, with its undo, and a restart locks the choice again', async () => {
    const tab = await open(gated(UNSCRAMBLE));
    await solve(tab);
    await tab.reload();
    expect([await board(tab), await isOpen(tab)]).toEqual(['set_grand_fly_me', true]);
    await press(tab, 'Restart');
    expect([await board(tab), await isOpen(tab)]).toEqual([START, false]);
    for (let i = 0; i < 3; i++) await press(tab, 'Undo');
    expect([await board(tab), await tab.getAttribute('.puzzle-undo', 'aria-disabled')]).toEqual([START, 'true']);
  });

  test('2048 is solved with a swipe, a button and keys, also where nothing can be stored', async () => {
    const refuse = () => Object.defineProperty(window, 'localStorage', { get: () => JSON.parse('refused') });
    const tab = await open(gated('2048 target=32 seed=1'), { hasTouch: true }, refuse);
    const [first, second, ...rest] = winningMoves(1, 32);
    await dragFinger(tab, 5, { left: 4, up: 1, down: 9, right: 6 }[first]);
    await expect.poll(() => status(tab)).toMatch(/New tile: [24], Row \d, Column \d\. Score: \d+/);
    await press(tab, second);
    await tab.focus('.puzzle-board');
    for (const way of rest) await tab.keyboard.press(arrow(way));
    expect(await isOpen(tab)).toBe(true);
    await tab.keyboard.press('u');
    expect(await isOpen(tab)).toBe(false);
    await tab.keyboard.press(arrow(rest.at(-1)));
    await goThrough(tab);
  });

  test('stored progress opens, and damaged progress is played as far as it goes', async () => {
    const tab = await open(gated('2048 seed=1'));
    const start = await board(tab);
    await press(tab, 'down');
    for (const [stored, expected] of [
      [read(root, 'test/fixtures/puzzle-progress-1/progress.json'), '_2__2___8___4___'],
      ['{"version":1,"moves":["sideways","down"]}', start],
      ['null', start],
    ]) {
      await tab.evaluate((text) => localStorage.setItem(localStorage.key(0), text), stored);
      await tab.reload();
      expect(await board(tab)).toBe(expected);
    }
  });

  test('Start again and Begin leave the puzzle unsolved for the next reader', async () => {
    const tab = await open(gated(UNSCRAMBLE));
    const gate = tab.url();
    for (const start of ['Start again', 'Begin']) {
      await solve(tab);
      await goThrough(tab);
      if (start === 'Begin') await tab.goto(new URL('../index.html', gate).href);
      await tab.getByRole('link', { name: start }).click();
      await tab.waitForURL(gate);
      expect([await board(tab), await isOpen(tab)]).toEqual([START, false]);
    }
  });

  test('the choice never shows open while the page loads', async () => {
    const watch = () => {
      const isShown = () => document.querySelector('a[data-choice="1"]')?.checkVisibility({ visibilityProperty: true });
      new MutationObserver(() => (window.wasOpen ||= isShown())).observe(document, { childList: true, subtree: true });
    };
    const tab = await open(gated(UNSCRAMBLE), {}, watch);
    expect(await tab.evaluate(() => Boolean(window.wasOpen))).toBe(false);
  });

  test('with no script 2048 says to carry on, and the choice is marked', async () => {
    const tab = await open(gated('2048'), { javaScriptEnabled: false });
    expect(await tab.innerText('main')).toMatch(/carry on\.[^]*\(If you solved the puzzle\) Go through\nGo back/);
    await goThrough(tab);
    await tab.click('[data-again]');
    await tab.waitForURL('**/gate.html');
  });

  test('a second tab follows the first, so its move cannot undo a solved puzzle', async () => {
    const tab = await open(gated(UNSCRAMBLE));
    const other = await tab.context().newPage();
    await other.goto(tab.url());
    await solve(tab);
    await expect.poll(() => isOpen(other)).toBe(true);
    await press(other, 'left');
    await tab.reload();
    expect(await isOpen(tab)).toBe(true);
  });

  test('Shift and an arrow still move after a click on a button, and a solved board lets the page scroll', async () => {
    const tab = await open(gated(UNSCRAMBLE));
    const touchAction = () => tab.locator('.puzzle-board').evaluate((table) => getComputedStyle(table).touchAction);
    await cells(tab).nth(2).click();
    await press(tab, 'up');
    expect(await touchAction()).toBe('pinch-zoom');
    await tab.keyboard.press('Shift+ArrowLeft');
    expect([await isOpen(tab), await touchAction()]).toEqual([true, 'auto']);
  });

  test('2048 never starts solved, and shows that a move is blocked', async () => {
    expect(await isOpen(await open(gated('2048 target=4 seed=3')))).toBe(false);
    const tab = await open(gated('2048 seed=1'));
    const shown = tab.locator('.puzzle-status strong');
    for (let i = 0; i < 30 && !(await shown.textContent()); i++) await press(tab, 'left');
    expect(await shown.textContent()).toBe(PUZZLE_STRINGS.puzzleBlocked);
    await press(tab, 'right');
    expect(await shown.textContent()).toBe('');
  });

  test('Hebrew words run from the right, and a number in them does not', async () => {
    const tab = await open(gated('unscramble words="שלום לך 12"'), { javaScriptEnabled: false });
    const goal = (await tab.locator('.puzzle-goal td').allTextContents()).map((face) => face.replace('blank', '_'));
    expect(goal.slice(0, 12)).toEqual(['ם', 'ו', 'ל', 'ש', '_', 'ך', 'ל', '_', '_', '_', '1', '2']);
  });

  test('a page that another script has drawn is brought to life', async () => {
    const printed = await (await open(gated(UNSCRAMBLE), { javaScriptEnabled: false })).innerHTML('main');
    const tab = await open(gated(UNSCRAMBLE));
    await tab.locator('main').evaluate((main, html) => {
      main.innerHTML = html;
      main.dispatchEvent(new Event('turnto:page'));
    }, printed);
    expect(await isOpen(tab)).toBe(false);
    await solve(tab);
    await goThrough(tab);
  });

  test('with no script there is the board, a folded solution and an open choice', async () => {
    const tab = await open(gated(UNSCRAMBLE), { javaScriptEnabled: false });
    expect(await board(tab)).toBe(START);
    expect(await tab.locator('details:not([open]) li').allTextContents()).toEqual(['Column C: up 1', 'Row 3: left 1']);
    await goThrough(tab);
  });

  test('the printed form is well-formed XML, whatever its words', async () => {
    const tab = await openTab();
    const strings = { ...PUZZLE_STRINGS, puzzleGoal: '<"&>' };
    for (const text of [`unscramble words='<b> "&amp;" ]]>'`, '2048']) {
      const errors = (xml) => new DOMParser().parseFromString(xml, 'text/xml').querySelectorAll('parsererror').length;
      expect(await tab.evaluate(errors, renderPuzzle(parsePuzzle(text, 'a'), strings))).toBe(0);
    }
  });

  test("the script uses the story's strings", async () => {
    const tab = await open(gated('2048', 'strings: { puzzleUndo: Annuler, locked: Fermé }'));
    expect(await tab.textContent('.puzzle-undo')).toBe('Annuler');
    expect(await tab.textContent('.choices li')).toBe('Go through Fermé');
  });

  test.each(THEMES)('both fit a small phone and pass axe in the %s theme, light and dark', async (theme) => {
    for (const puzzle of ['unscramble size=9', '2048 target=64 seed=1']) {
      const tab = await open(gated(puzzle, `theme: ${theme}`), { viewport: { width: 320, height: 640 } });
      await tab.focus('.puzzle [tabindex="0"]');
      for (const way of winningMoves(1, 64)) await tab.keyboard.press(arrow(way));
      await tab.evaluate(axe.source);
      for (const colorScheme of ['light', 'dark']) {
        await tab.emulateMedia({ colorScheme });
        const { violations } = await tab.evaluate(() => window.axe.run('.puzzle, [data-choice]'));
        expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
      }
      expect(
        await tab.evaluate(() =>
          [...document.querySelectorAll('html, .puzzle')].map((e) => e.scrollWidth - e.clientWidth),
        ),
      ).toEqual([0, 0]);
    }
  });
});
