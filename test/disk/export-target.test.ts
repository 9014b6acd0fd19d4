import fs from 'node:fs';
import { expect, test } from 'vitest';
import { turnto } from '../support/cli.js';
import { folder, snapshot } from '../support/files.js';

const exportTo = (cwd, format, out, exit) => turnto(['export', '--format', format, '--out', out], { cwd, exit });

test('an export replaces neither what could be a source nor a file of another kind', () => {
  const docx = `PK\x03\x04${'\0'.repeat(26)}[Content_Types].xml`;
  const dir = folder({
    'story.md': '{win}',
    '_notes.md': 'mine',
    'map.png': 'mine',
    'draft.docx': docx,
    'a.html': 'old',
  });
  fs.symlinkSync('_notes.md', `${dir}/link.zip`);
  const before = snapshot(dir);
  for (const out of ['_notes.md', 'new.md', 'page1.txt', 'story.yaml', 'map.png', 'draft.docx', 'a.html', 'link.zip'])
    expect(exportTo(dir, 'zip', out, 2).stderr).toContain('Choose another name');
  expect(snapshot(dir)).toEqual(before);
});

test.each(['html', 'epub', 'zip'])('an export as %s replaces an earlier one, whatever it is called', (format) => {
  const dir = folder({ 'story.md': '{win}' });
  exportTo(dir, format, 'book', 0);
  exportTo(dir, format, 'book', 0);
  exportTo(dir, format === 'zip' ? 'epub' : 'zip', 'book', 2);
});
