// What the tests of the die share among browsers.
import { expect } from 'vitest';

export const BRIDGE = {
  'story.md': `## Bridge\n\nThe river is loud.\n\nThe planks are rotten.\n\n{if 2d6 <= 5}Across. {win}{else}Down. {lose}{end}\n`,
};

/** A page that is rolled again and again, behind an answer. */
export const WHEEL = {
  'story.md': `## Gate\n\n- {answer "l'été (a+b)"} [Speak](#wheel)\n\n## Wheel\n\nIt spins.\n\n{if 2d6 <= 6}Low.{else}High.{end}\n\n- [Again](#wheel)\n- [Stop](#home)\n\n## Home\n\n{win}\n`,
};

/** Runs in the page: what a reader sees of the die. */
export function seenDie() {
  const seen = (selector) =>
    [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility({ opacityProperty: true }));
  const solid = (selector) => seen(selector).filter((each) => getComputedStyle(each).opacity === '1');
  return {
    isReady: solid('.die label .button').length === 1 && seen('[data-outcome]').length === 0,
    outcomes: solid('[data-outcome]').map(({ dataset }) => Number(dataset.outcome)),
    total: seen('.die-results [data-pips]').reduce((sum, { dataset }) => sum + Number(dataset.pips), 0),
  };
}

/** Runs in the page: rolls copies of its die side by side, each after a pause of its own. */
export async function rollOften(times) {
  const frame = () => new Promise(requestAnimationFrame);
  const original = document.querySelector('.die');
  const rolls = [];
  let begun = 0;
  async function rollOne(die) {
    const shown = (selector) => [...die.querySelectorAll(selector)].filter((each) => each.offsetWidth);
    while (begun++ < times) {
      die.reset();
      await frame();
      await new Promise((resolve) => setTimeout(resolve, Math.random() * 250));
      die.querySelector('input').click();
      const links = [];
      for (let i = 0; i < 3; i++) {
        await frame();
        links.push(shown('[data-outcome]').length);
      }
      const total = Number(shown('.die-results p')[0].textContent.match(/\d+/));
      rolls.push({ links, total, outcome: Number(shown('[data-outcome]')[0]?.dataset.outcome) });
    }
  }
  const running = [];
  for (let i = 0; i < 15; i++) {
    running.push(rollOne(original.parentNode.appendChild(original.cloneNode(true))));
    await frame();
  }
  await Promise.all(running);
  return rolls;
}

/** For BRIDGE. Fair dice would fail this about once in a million runs. */
export function expectFair(rolls) {
  const wrong = rolls.filter(
    ({ links, total, outcome }) => links.join() !== '1,1,1' || outcome !== (total <= 5 ? 1 : 2),
  );
  expect(wrong).toEqual([]);
  let chiSquared = 0;
  for (let total = 2; total <= 12; total++) {
    const due = (rolls.length * (6 - Math.abs(total - 7))) / 36;
    chiSquared += (rolls.filter((roll) => roll.total === total).length - due) ** 2 / due;
  }
  if (process.env.ROLLS)
    console.log(`${rolls.length} rolls, chi-squared ${chiSquared.toFixed(1)} with 10 degrees of freedom`);
  expect(chiSquared).toBeLessThan(50);
}
