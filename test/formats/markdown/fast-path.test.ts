import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseFast } from '../../../src/formats/markdown/syntax/fast-path.js';
import { parse, withParser } from '../../../src/formats/markdown/syntax/parse.js';
import { parseWithRemark } from '../../../src/formats/markdown/syntax/remark.js';

const ordinary = [
  'word',
  'Two words',
  'é',
  '洞窟',
  ' ',
  ' ',
  '. ',
  ', ',
  '\n',
  '\n\n',
  '\n- ',
  '\n\n- ',
  '\n\n> ',
  '\n\n> a\n> ',
  '\n* a',
  '\n\n7. a',
  '\n1) a',
  ' *soft* ',
  ' **loud**',
  ' _low_ ',
  '[go](#a)',
  '[[A|b]]',
  '{n}',
  '{if a}',
  '\n{end}\n',
  '\n{set n = "}"}\n',
  '’',
  '—',
  '12',
  '(',
  ')',
  '!',
  '"',
];
const awkward = [
  ..."*_[]{}#>+-=:|<&`~\\\t'“\u00a0\u2028\ufeff",
  '**',
  '__',
  '1. ',
  '2) ',
  '---',
  '===',
  '  ',
  '\n  ',
  '\n\n  ',
  '\n\n* ',
  '\n> ',
  '\n1. ',
  '\n-\n',
  '[a b](#A B)',
  '![a](b.png)',
  '![[b.png]]',
  '](',
  '&amp;',
  '<br>',
  '\n```\n',
  '\n~~~\n',
  '\n|a|b|\n|-|-|\n',
  '😀',
  '\n*é',
  '\n_1',
  ' *«a»* ',
  "{n == 'é}'}",
];
const texts = (weight) =>
  fc
    .array(
      fc.oneof(
        { arbitrary: fc.constantFrom(...ordinary), weight },
        { arbitrary: fc.constantFrom(...awkward), weight: 1 },
      ),
      { maxLength: 24, size: 'max' },
    )
    .map((pieces) => pieces.join(''));
const runs = { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 2000) };

test('the fast path gives the tree that remark does, or declines', () => {
  let taken = 0;
  fc.assert(
    fc.property(texts(14), (text) => {
      const quick = parseFast(text, 7);
      if (quick) expect(quick).toEqual(parseWithRemark(text, 7, true));
      taken += Number(quick !== undefined);
    }),
    runs,
  );
  expect(taken).toBeGreaterThan(runs.numRuns / 10);
});

test('a page read in pieces gives the tree that remark gives for the whole', async () => {
  await withParser(() => parse('`loads remark`', 0, { directives: true }));
  fc.assert(
    fc.property(texts(2), fc.boolean(), (text, directives) => {
      expect(parse(text, 3, { directives })).toEqual(parseWithRemark(text, 3, directives));
    }),
    runs,
  );
});

test('the fast path takes an ordinary page', () => {
  const page =
    'It is *very* dark, isn’t it?\nYou have {coins} coins.\n\n{set seen = true}\n\n> Keep out,\n> *please*.\n\n- {once} [Look](#look)\n- [[The Vault|Leave]]\n';
  expect(parseFast(page, 0).map(({ type }) => type)).toEqual(['paragraph', 'directive', 'blockquote', 'list']);
});
