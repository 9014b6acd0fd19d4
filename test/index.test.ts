import fs from 'node:fs';
import { expect, test } from 'vitest';
import * as library from '../lib/index.js';
import { check } from './support/cli.js';
import { folder, scratch } from './support/files.js';
import { FERRY } from './support/stories.js';

test('the library exports two functions, which give what the command prints', async () => {
  const [story, out] = [folder(FERRY), scratch()];
  expect(Object.keys(library).sort()).toEqual(['build', 'check']);
  expect(await library.check(story)).toEqual(check(story));
  expect(await library.build(story, { out })).toEqual(check(story));
  expect(fs.existsSync(`${out}/pages/4.html`)).toBe(true);
});

test('a mistake is a finding, and a missing path a rejection', async () => {
  expect(await library.build(folder({}), { out: scratch() })).toMatchObject({
    ok: false,
    findings: [{ code: 'missing-start' }],
  });
  await expect(library.check(scratch())).rejects.toThrow('no such file or directory');
});
