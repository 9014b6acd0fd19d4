import fc from 'fast-check';
import { expect, test } from 'vitest';
import { verbatimHtml } from '../../../src/outputs/prose/verbatim.js';
import { textOf } from '../../support/pages.js';

/** Each block's kind, and a sign for each break in it: ~ reflows and / stays. */
const shapeOf = (text) =>
  [...verbatimHtml(text).matchAll(/<p(?: class="(\w+))?[^>]*>([^]*?)<\/p>/g)]
    .map(
      ([, kind = 'line', inner]) =>
        kind + (inner.match(/(<span>)?\n/g) ?? []).map((mark) => (mark === '\n' ? '/' : '~')).join(''),
    )
    .join(' ');

const FULL = 'the ferry leaves from the end of the long stone quay at nine or when the';

test('every character is kept, and a last newline makes no difference', () => {
  const piece = fc.constantFrom(
    '\n',
    '\n',
    '\n\n',
    ' ',
    '   ',
    '\t',
    FULL,
    '+--+',
    '| a |',
    '- ',
    '<&>',
    'Word.',
    '洞窟',
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40, size: 'max' }), (pieces) => {
      const text = `${pieces.join('')}x${pieces.slice(-3).join('')}`;
      expect(textOf(verbatimHtml(`${text}\n`))).toBe(`${text}\n\n`);
      if (!text.endsWith('\n')) expect(verbatimHtml(text)).toBe(verbatimHtml(`${text}\n`));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.for([
  ['wrapped prose', `${FULL}\n${FULL}\ntide turns.`, 'wrap~~'],
  ['a short line among wrapped ones', `${FULL}\ntide turns.\n${FULL}\nend`, 'wrap~/~'],
  ['an indented quotation', `    ${FULL}\n    tide turns.`, 'wrap~'],
  ['a new paragraph marked by its indent', `${FULL}\n    Next day.`, 'line/'],
  ['a list with hanging lines', `- ${FULL}\n  tide turns ${FULL.slice(9)}\n- next`, 'wrap~/'],
  ['two speakers', `"${FULL}."\n"Indeed."`, 'line/'],
  ['a paragraph on each line', `${FULL} ${FULL} ${FULL}\n${FULL}`, 'line/'],
  ['short verse', 'over the water\nand over the sand', 'line/'],
  ['long verse', 'Out of the harbour we rowed in the grey of the morning\n'.repeat(3), 'verse//'],
  ["a typist's spaces", `Yes.  ${FULL}\nNo.   ${FULL}\nend`, 'wrap~~'],
  ['wrapped Chinese', `${'洞'.repeat(36)}\n${'窟'.repeat(20)}`, 'wrap~'],
  ['columns', 'Sword   3\nShield  2', 'diagram/'],
  ['a drawing directly under prose', `${FULL}\n${FULL}\n /\\\n/__\\`, 'wrap~ diagram/'],
  ['a drawing with a blank line in it', '+--+\n+--+\n\n+--+\n+--+', 'diagram////'],
  ['a rule', `one\n\n${'-'.repeat(70)}\n\ntwo`, 'line diagram line'],
])('%s', ([, text, shape]) => {
  expect(shapeOf(text)).toBe(shape);
});
