// Random stories, and an interpreter for them that shares no code with turnto and forgets and merges nothing.
import fc from 'fast-check';

const PAGES = 5;
const START = { lamp: false, rope: true, coins: 1, mood: 'calm' };
const FRONT =
  '---\nfooter: Sheet\nvars:\n  lamp: false\n  rope: true\n  coins: { start: 1, min: -1, max: 2 }\n  mood: calm\n---\n';

// An expression is its source and a function of the values.
const CONDITIONS = [
  ['lamp', (v) => v.lamp],
  ['not rope', (v) => !v.rope],
  ['lamp and rope or coins < 0', (v) => (v.lamp && v.rope) || v.coins < 0],
  ['not coins * 2 - 1 >= 1', (v) => !(v.coins * 2 - 1 >= 1)],
  ['coins == 2', (v) => v.coins === 2],
  ['mood != “calm”', (v) => v.mood !== 'calm'],
  ['visited("P1")', (v) => Boolean(v.p1)],
  ['lamp == (visited("P0") or not rope)', (v) => v.lamp === (Boolean(v.p0) || !v.rope)],
];
const held = (coins) => Math.max(-1, Math.min(2, coins)) + 0;
const SETS = [
  ['lamp = true', (v) => (v.lamp = true)],
  ['lamp = not lamp', (v) => (v.lamp = !v.lamp)],
  ['rope = lamp, lamp = false', (v) => Object.assign(v, { rope: v.lamp, lamp: false })],
  ['rope = coins > 0', (v) => (v.rope = v.coins > 0)],
  ['coins += 2, coins -= 1', (v) => (v.coins = held(held(v.coins + 2) - 1))],
  ['coins = -coins', (v) => (v.coins = held(-v.coins))],
  ['coins -= 1', (v) => (v.coins = held(v.coins - 1))],
  ['mood = "cross"', (v) => (v.mood = 'cross')],
];

const condition = fc.constantFrom(...CONDITIONS);
const set = fc.constantFrom(...SETS);
const sometimes = (arbitrary) => fc.oneof({ arbitrary: fc.constant(null), weight: 3 }, arbitrary);
const node = (kind, parts = {}) => fc.record({ kind: fc.constant(kind), ...parts }, { noNullPrototype: true });
const target = fc.nat(PAGES - 1);
const item = node('item', {
  target,
  once: sometimes(fc.constant(true)),
  shown: sometimes(condition),
  needs: sometimes(condition),
  set: fc.option(set, { freq: 2 }),
  setIf: sometimes(condition),
});
const menu = node('menu', { items: fc.array(item, { minLength: 1, maxLength: 3 }) });
const ending = node('end', { ending: fc.constantFrom('win', 'lose', 'neutral') });
const blocks = (depth) => {
  const plain = [
    node('text'),
    node('print', { name: fc.constantFrom('coins', 'mood') }),
    node('set', { set }),
    node('link', { target }),
    node('inline', { test: condition }),
  ];
  const nested =
    depth < 2 ? [node('if', { test: condition, then: blocks(depth + 1), otherwise: blocks(depth + 1) })] : [];
  return fc.array(fc.oneof(...plain, ...nested, ...(depth ? [menu, ending] : [])), { maxLength: 3 });
};
const page = fc
  .tuple(blocks(0), fc.oneof({ arbitrary: menu, weight: 4 }, ending))
  .map(([body, last]) => [...body, last]);

/** Pages P0 to P4 and a footer. Writing it out gives each node its own `word`. */
export const stories = fc.tuple(fc.array(page, { minLength: PAGES, maxLength: PAGES }), blocks(1)).map((drawn) => {
  const copy = (each) => ({
    ...each,
    ...Object.fromEntries(
      ['items', 'then', 'otherwise'].filter((key) => each[key]).map((key) => [key, each[key].map(copy)]),
    ),
  });
  const [pages, footer] = [drawn[0].map((body) => body.map(copy)), drawn[1].map(copy)];
  let words = 0;
  const write = (each) => {
    const word = (each.word = `W${words++}`);
    const guard = (name, test) => (test ? `{${name} ${test[0]}} ` : '');
    const effect = () => (each.setIf ? `{if ${each.setIf[0]}}{set ${each.set[0]}}{end}` : `{set ${each.set[0]}}`);
    return {
      text: () => `> ${word}.`,
      print: () => `${word}={${each.name}}.`,
      set: () => `{set ${each.set[0]}}`,
      link: () => `Or [[P${each.target}|${word}]], perhaps.`,
      inline: () => `So {if ${each.test[0]}}**${word}a**{else}${word}b{end}.`,
      if: () => `{if ${each.test[0]}}\n${writeAll(each.then)}\n{else}\n${writeAll(each.otherwise)}\n{end}`,
      menu: () => each.items.map(write).join('\n'),
      item: () =>
        `- ${each.once ? '{once} ' : ''}${guard('if', each.shown)}${guard('needs', each.needs)}[${word}](#p${each.target})${each.set ? ` ${effect()}` : ''}`,
      end: () => `{${each.ending === 'neutral' ? 'ending' : each.ending}}`,
    }[each.kind]();
  };
  const writeAll = (body) => body.map(write).join('\n\n');
  const markdown = `${FRONT}${pages.map((body, i) => `## P${i}\n\n${writeAll(body)}\n\n`).join('')}## Sheet\n\n${writeAll(footer)}\n`;
  return { pages, footer, markdown, [fc.toStringMethod]: () => markdown };
});

function arrive({ pages, footer }, number, arrival) {
  const [values, shown] = [{ ...arrival }, []];
  const state = { page: `p${number}`, ending: undefined, choices: [] };
  const offer = (each, inMenu) => {
    const hidden = (each.once && values[each.word]) || (each.shown && !each.shown[1](values));
    if (hidden) return;
    shown.push({ word: each.word, inMenu });
    state.choices.push({
      each,
      open: !each.needs || each.needs[1](values),
      sets: each.set && (!each.setIf || each.setIf[1](values)),
    });
  };
  const run = (each) => {
    if (state.ending) return;
    if (each.kind === 'text') shown.push({ word: each.word });
    if (each.kind === 'print') shown.push({ word: `${each.word}=${values[each.name]}` });
    if (each.kind === 'inline') shown.push({ word: each.word + (each.test[1](values) ? 'a' : 'b') });
    if (each.kind === 'set') each.set[1](values);
    if (each.kind === 'link') offer(each, false);
    if (each.kind === 'menu') each.items.forEach((one) => offer(one, true));
    if (each.kind === 'if') (each.test[1](values) ? each.then : each.otherwise).forEach(run);
    if (each.kind === 'end') Object.assign(state, { ending: each.ending, choices: [] });
  };
  [...pages[number], ...footer].forEach(run);
  state.words = shown.filter(({ inMenu }) => !(inMenu && state.ending)).map(({ word }) => word);
  for (const choice of state.choices) {
    choice.values = {
      ...values,
      ...(number < 2 && { [state.page]: true }),
      ...(choice.each.once && { [choice.each.word]: true }),
    };
    if (choice.sets) choice.each.set[1](choice.values);
  }
  return state;
}

/** Every state, breadth first, each choice with its `next`. Null if there are more than `most`. */
export function playAll(story, most) {
  const known = new Map();
  const stateOf = (number, values, route) => {
    const key = JSON.stringify([number, Object.entries(values).sort()]);
    if (!known.has(key)) known.set(key, { ...arrive(story, number, values), route });
    return known.get(key);
  };
  stateOf(0, START, []);
  for (const state of known.values()) {
    if (known.size > most) return null;
    state.choices.forEach((choice, i) => {
      if (choice.open)
        choice.next = stateOf(choice.each.target, choice.values, [...state.route, { page: state.page, choice: i + 1 }]);
    });
  }
  return [...known.values()];
}

/** How many kinds of state a reader can tell apart, by splitting until nothing changes. */
export function countKinds(states) {
  let kinds = new Map(states.map((state) => [state, JSON.stringify([state.page, state.words, state.ending])]));
  for (let before = 0; ;) {
    const keys = states.map((state) =>
      JSON.stringify([kinds.get(state), state.choices.map(({ next }) => kinds.get(next))]),
    );
    const distinct = [...new Set(keys)];
    if (distinct.length === before) return before;
    [before, kinds] = [distinct.length, new Map(states.map((state, i) => [state, distinct.indexOf(keys[i])]))];
  }
}
