import { expect, test } from 'vitest';
import { BATCH_BYTES, writeFiles } from '../../src/disk/writer.js';
import { build } from '../support/cli.js';
import { folder, read } from '../support/files.js';
import { numbered, range } from '../support/stories.js';

test('files of every size and width of letter come out of their batches whole', () => {
  const lengths = [0, 1, BATCH_BYTES / 4, BATCH_BYTES / 3, BATCH_BYTES / 3 + 1, BATCH_BYTES, 0, 7, BATCH_BYTES + 1, 0];
  const texts = ['a', 'é', '語', '🗝'].flatMap((letter) => lengths.map((length) => letter.repeat(length)));
  const contents = [...texts, ...texts.map((text) => Buffer.from(text))];
  const dir = folder({});
  writeFiles(contents.length, (writer) =>
    contents.forEach((each, i) => writer.add(`${dir}/${i}`, each, () => 'create')),
  );
  expect(range(contents.length).filter((i) => read(dir, `${i}`) !== String(contents[i]))).toEqual([]);
});

test('a site that two threads write has each text on its own page', () => {
  const pages = range(6000).map((i) => `${i + 2}:On\n6002:Stop\n#\nCafé ${i + 1}.\n`);
  const site = build(folder(numbered(...pages, 'WIN\n#\n', 'LOSE\n#\n')), '--no-report');
  const nameOf = (number) => (number === 404 ? '404.page' : number);
  expect(range(6000).filter((i) => !read(site, `pages/${nameOf(i + 1)}.html`).includes(`Café ${i + 1}.`))).toEqual([]);
});
