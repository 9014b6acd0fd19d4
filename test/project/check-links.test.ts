import { expect, test } from 'vitest';
import { checkLinks } from '../../src/project/check-links.js';
import { folder } from '../support/files.js';
import { range } from '../support/stories.js';

test('it finds broken links and images in every shard, and leaves other hosts alone', async () => {
  const files = Object.fromEntries(
    range(250).map((i) => [`p/é ${i}.html`, `<a href="%C3%A9%20${(i + 1) % 250}.html">on</a>`]),
  );
  files['p/é 3.html'] += '<a href="gone.html">a</a><a href="https://example.invalid/">b</a>';
  files['p/é 240.html'] += '<img src="../gone.png" alt="">';
  const broken = await checkLinks(folder(files), Object.keys(files));
  expect(broken.map(({ target }) => target)).toEqual(['p/gone.html', 'gone.png']);
});
