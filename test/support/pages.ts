import fs from 'node:fs';
import { fileURLToPath, pathToFileURL } from 'node:url';

const attribute = (tag, name) => new RegExp(` ${name}="([^"]*)"`).exec(tag)?.[1];
const follow = (file, href) => fileURLToPath(new URL(href, pathToFileURL(file)));

export const textOf = (html) =>
  html
    .replace(/<[^>]*>/g, '')
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>')
    .replaceAll('&amp;', '&');

/** A built page, read through the documented hooks. A locked choice has no `file`. */
export function readPage(file) {
  const html = /<main[^]*<\/main>/.exec(fs.readFileSync(file, 'utf8'))[0];
  const choices = [...html.matchAll(/<(?:a|span) [^>]*data-choice[^>]*>/g)].map(([tag]) => ({
    number: Number(attribute(tag, 'data-choice')),
    file: attribute(tag, 'href') && follow(file, attribute(tag, 'href')),
  }));
  return {
    file,
    html,
    text: textOf(html),
    choices,
    id: attribute(html, 'data-page'),
    ending: attribute(html, 'data-ending'),
  };
}

/** The page that a reader of the site is on after these choices. */
export function pageAfter(site, ...numbers) {
  const index = `${site}/index.html`;
  const start = /<a [^>]*data-start[^>]*>/.exec(fs.readFileSync(index, 'utf8'))[0];
  const first = readPage(follow(index, attribute(start, 'href')));
  return numbers.reduce((page, number) => readPage(page.choices[number - 1].file), first);
}
