import { describe, expect, test } from 'vitest';
import { build, check, turnto } from '../../support/cli.js';
import { folder } from '../../support/files.js';
import { pageAfter } from '../../support/pages.js';
import { range, reportOf, vars } from '../../support/stories.js';

describe.each(['on', 'off'])('with the fast path %s', (fastPath) => {
  /** What `play` prints, on one line and without its standing sentences. */
  const played = (files, ...choices) =>
    turnto(['play', folder(typeof files === 'string' ? { 'story.md': files } : files)], {
      input: `${choices.join('\n')}\n/quit\n`.trimStart(),
      env: { TURNTO_FAST_PATH: fastPath },
    })
      .stdout.replace(/What would you like to do\?|Congratulations.*/g, '')
      .replace(/\s+/g, ' ')
      .trim();

  test('operators bind as documented, and bounds hold at each assignment', () => {
    const text =
      '{2 + 3 * -n} {10 - 3 - 2} {not n == 1 or true and false} {n * n * n} {0 * -1} {set n += 9, n -= 1}{n}';
    expect(played(`${vars('n: { start: 2, max: 5 }')}## {#a}\n\n${text} {win}`)).toBe('-4 5 true 8 0 4');
  });

  test("a choice's sets wait for it, and so do the conditions among them", () => {
    const story = `${vars('n: 0', 'm: 0')}## {#a}\n\n- {set n += 1} [Go](#b) {if n == 11}{set m = n}{end}\n{set n = 10}\n\nNow {n}.\n\n## {#b}\n\n{n} {m} {win}`;
    expect(played(story, 1)).toBe('Now 10. 1. Go 11 11');
  });

  test("in a quote too, a set at the margin is not the last choice's", () => {
    expect(played(`${vars('n: 0')}## {#a}\n\n> Well?\n> - [Go](#a)\n> {set n = 7}\n\n{n}`)).toBe('> Well? 7 1. Go');
  });

  test('the byte-order marks of joined files hide no heading and shift no link', () => {
    const text = played('## A\n\n\ufeffGo [[B]] &amp; see.\n\ufeff## B\n\n{win}', 1);
    expect(text).toMatch(/^A Go B.* & see\..* B$/);
  });

  test('a name may be spelt with a joiner', () => {
    expect(played(`${vars('می\u200cخواهم: 7')}## {#a}\n\n{می\u200cخواهم} {win}`)).toBe('7');
  });

  test('visited is false the first time, and an include is no visit', () => {
    const story = '## A\n\n{visited("A")} {visited("B")}\n{include "B"}\n\n## B\n\n[Again](#a)';
    expect(played(story, 1)).toBe('A false false 1. Again A true false 1. Again');
  });

  test('an ending drops menus and the rest of the page, and leaves links as words', () => {
    expect(played('## A\n\nGo [back](#a).\n\n- [Menu](#a)\n\n*So {if true}{win}{end} never*\n\nNor this.')).toBe(
      'A Go back. So',
    );
  });

  test('conditions go round blocks in quotes and when indented', () => {
    const story =
      '## {#a}\n\n> {if false}\n> One.\n>\n> Two.\n> {else}\n> Three.\n> {end}\n\n{if true}\n  {if true}\n  - [Go](#a)\n  {end}\n{end}';
    expect(played(story)).toBe('> Three. 1. Go');
  });

  test('a guard hides any item, and the words round a link are its label', () => {
    expect(
      played(
        '## {#a}\n\n- {if false} rope\n- lamp\n\nThen:\n\n1. If you dare, [jump](#a)!\n2. {needs false} [Fly](#a)',
      ),
    ).toBe('- lamp Then: 1. If you dare, jump! 2. <UNAVAILABLE>');
  });

  test('a declared variable wins over a newer keyword', () => {
    expect(played(`${vars('solved: 1', 'puzzle: 2')}## {#a}\n\n- {solved} of {puzzle}\n\n{puzzle + 1}\n\n{win}`)).toBe(
      '- 1 of 2 3',
    );
  });

  test.each([
    '[a](#old-well)',
    '[a](#Old%20Well)',
    '[a](#Old Well)',
    '[[old well]]',
    '[[Old Well|a]]',
    '[[Old Well|a->b]]',
    '[[*a*->Old Well]]',
    '[[Old Well<-a]]',
    '[a][w]',
    '[w]',
    '[a](in/two.md)',
    '[a](in/two.md#old-well)',
    '[[two#Old Well]]',
  ])('%s leads to the page', (link) => {
    const files = {
      'story.md': `## A\n\nSee ${link}.\n\n## B\n\n{lose}\n\n[w]: #old-well`,
      'in/two.md': '## Old Well\n\nDeep. {win}',
    };
    expect(played(files, 1)).toMatch(/Old Well Deep\.$/);
  });
});

test('story order is story.md, then paths with numbers in natural order; some files are skipped', async () => {
  const names = [
    'story.md',
    'b/10.md',
    'b/9.md',
    'a10.md',
    'a2.md',
    'README.md',
    '_draft.md',
    '.hidden/x.md',
    '~lock.md',
    'node_modules/p/y.md',
    'out/z.md',
  ];
  const files = Object.fromEntries(names.map((name) => [name, `## ${name.replace(/\W|md$/g, '')}\n\n{win}`]));
  expect((await reportOf({ ...files, 'out/.turnto-files': '' })).unreachable).toEqual(['a2', 'a10', 'b9', 'b10']);
});

test('a story.md of prose is the blurb beside other files, and a page on its own', async () => {
  expect((await reportOf({ 'story.md': 'A blurb.', 'The Gate.md': '{win}' })).walkthrough).toEqual([
    { page: 'the-gate' },
  ]);
  expect((await reportOf('All of it. {win}')).walkthrough).toEqual([{ page: 'story' }]);
});

test('a footer that is written first is not the first page', async () => {
  expect(await reportOf('---\nfooter: Sheet\n---\n## Sheet\n\nOk.\n\n## A\n\n[[B]]\n\n## B\n\n{win}')).toMatchObject({
    findings: [],
    variants: 2,
  });
});

test('a heading with no-break spaces is found as if they were ordinary', async () => {
  const story = '## A\n\n[On](#old-well) [[Old Well]] [On](#oldwell)\n\n## Old\u00a0Well\n\n{win}';
  expect(await reportOf(story)).toMatchObject({ findings: [], pages: 2 });
});

test('one file is a story, titled by its name, whatever lies beside it', () => {
  const dir = folder({ 'night-bus.md': '## A\n\n{win}', 'other.md': '{broken', 'page1.txt': '' });
  expect(check(`${dir}/night-bus.md`)).toMatchObject({ title: 'Night bus', findings: [] });
});

test('long blocks, which are read in pieces, come out whole', () => {
  const blocks = [
    range(1500).map((i) => `${i + 1}. [Go &amp; see](#a)`),
    ['| a | b |', '|-|-|', ...range(900).map((i) => `| ${i} | *x* |`)],
    range(600).flatMap((i) => [`* top ${i}`, '  * under', '    * deep', '    * deeper']),
    ['> * a', ...range(1500).map((i) => `> * ${i}`)],
    range(1200).flatMap((i) => [`> one ${i}`, '> two', '>']),
    [
      range(1500)
        .map((i) => `*a ${i}* &amp; [b c](#a)`)
        .join(' '),
    ],
    range(1500).map((i) => `line \`${i}\``),
    [`snake_case ${'[b c](#a) {if true}d{end} '.repeat(1200)}`],
  ];
  const story = folder({ 'story.md': `## A\n\n${blocks.map((lines) => lines.join('\n')).join('\n\n---\n\n')}\n` });
  const whole = `${story}-whole`;
  turnto(['build', story, '--out', whole], { env: { TURNTO_FAST_PATH: 'off' } });
  expect(pageAfter(build(story)).html.split(/(?=<)/)).toEqual(pageAfter(whole).html.split(/(?=<)/));
});
