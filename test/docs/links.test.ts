import fs from 'node:fs';
import path from 'node:path';
import Slugger from 'github-slugger';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { expect, test } from 'vitest';
import { root } from '../support/cli.js';
import { listFiles, read } from '../support/files.js';

const within = (node) => [node, ...(node.children ?? []).flatMap(within)];
const nodesOf = (file) => within(fromMarkdown(read(file)));

function anchorsOf(file) {
  const slugger = new Slugger();
  const words = (heading) => within(heading).map(({ value }) => value ?? '');
  return nodesOf(file).flatMap((node) => (node.type === 'heading' ? slugger.slug(words(node).join('')) : []));
}

function leadsSomewhere(url, from) {
  const [name, anchor] = url.split('#').map(decodeURIComponent);
  const file = name ? path.join(path.dirname(from), name) : from;
  return fs.existsSync(file) && (!anchor || !file.endsWith('.md') || anchorsOf(file).includes(anchor));
}

const pages = ['README.md', ...listFiles(path.join(root, 'docs')).map((name) => `docs/${name}`)];

test.each(pages.filter((name) => name.endsWith('.md')))('every relative link in %s leads somewhere', (name) => {
  const file = path.join(root, name);
  const relative = nodesOf(file).flatMap(({ url }) => (url && !/^[a-z]+:/.test(url) ? url : []));
  expect(relative.filter((url) => !leadsSomewhere(url, file))).toEqual([]);
});
