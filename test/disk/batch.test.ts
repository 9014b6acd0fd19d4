import { expect, test } from 'vitest';
import { BATCH_BYTES, inBatches, isShared, writeBatch } from '../../src/disk/batch.js';
import { folder, read } from '../support/files.js';
import { range } from '../support/stories.js';

test('files of every size and width of letter come out of their batches whole', () => {
  const lengths = [0, 1, BATCH_BYTES / 4, BATCH_BYTES / 3, BATCH_BYTES / 3 + 1, BATCH_BYTES, 0, 7, BATCH_BYTES + 1, 0];
  const texts = ['a', 'é', '語', '🗝'].flatMap((letter) => lengths.map((length) => letter.repeat(length)));
  const contents = [...texts, ...texts.map((text) => Buffer.from(text))];
  const dir = folder({});
  const written = [];
  for (const batch of inBatches(contents.length, (i) => ({ path: `${dir}/${i}`, content: contents[i] }), written)) {
    writeBatch(batch);
    if (isShared(batch)) written.push(batch);
  }
  expect(range(contents.length).filter((i) => read(dir, `${i}`) !== String(contents[i]))).toEqual([]);
});
