// Stories below every limit that are slow in a careless reader. Each is a function that gives the story's files.
const range = (length) => Array.from({ length }, (_, i) => i);
const each = (length, text) => range(length).map(text).join('');
const page = (text) => ({ 'story.md': `## Start\n\n${text}\n\n{win}\n` });
const run = (text, bytes = 300_000) => page(text.repeat(bytes / text.length));
const END = '\n## End\n\n{win}\n';

export const AWKWARD = {
  'a run of [': () => run('['),
  'a run of ]': () => run(']'),
  'a run of [a': () => run('[a'),
  'a run of ![a': () => run('![a'),
  'a run of [a](': () => run('[a]('),
  'a run of [a]': () => run('[a] '),
  'brackets that close': () => page(`${'['.repeat(100_000)}a${']'.repeat(100_000)}`),
  'a run of *': () => page(`a${'*'.repeat(300_000)}b`),
  'stars that close': () => page(`${'*'.repeat(100_000)}a${'*'.repeat(100_000)}`),
  'a run of *a': () => run('*a '),
  'a run of a*': () => run('a* '),
  'a run of *a_': () => run('*a_ '),
  'a run of *a* &': () => run('*a* & '),
  'a run of ~a': () => run('a~~ '),
  'a run of {': () => run('{'),
  "a run of {'": () => run("{ ' "),
  'a run of `': () => page(each(700, (i) => `${'`'.repeat(i + 1)} a `)),
  'a run of <a': () => run('<a '),
  'a run of <?': () => run('a <? '),
  'a run of <b>': () => run('<b>'),
  'a run of &': () => run('&a'),
  'a run of spaces': () => page(`a${' '.repeat(300_000)}b &`),
  'a run of blank lines': () => page(`a${'\n'.repeat(300_000)} b &`),
  'a run of comments': () => run('`a` <!-- b --> '),
  'a paragraph of 50,000 lines': () => page('a & *b*\n'.repeat(50_000)),
  'a quote of 50,000 lines': () => page('> a\n'.repeat(50_000)),
  'a table of 20,000 rows': () => page(`| a | b |\n|-|-|\n${'| 1 | 2 |\n'.repeat(20_000)}`),
  'a table of 10,000 columns': () => page(`${'|a'.repeat(10_000)}\n${'|-'.repeat(10_000)}\n${'|b\n'.repeat(10_000)}`),
  '20,000 paragraphs and a fence': () => page(`\`\`\`\na\n\`\`\`\n\n${'> a\n\n'.repeat(20_000)}`),
  '20,000 plain choices': () => ({ 'story.md': `## Start\n\n${'- [Go](#end)\n'.repeat(20_000)}${END}` }),
  '20,000 numbered choices': () => ({ 'story.md': `## Start\n\n${'1. [Go &amp; see](#end)\n'.repeat(20_000)}${END}` }),
  '20,000 nested items': () => page(`- a\n${'  - b\n'.repeat(20_000)}`),
  '20,000 choices in a paragraph': () => ({ 'story.md': `## Start\n\n${'[Go](#end) & '.repeat(20_000)}\n${END}` }),
  '10,000 pages in a file': () => ({
    'story.md': `${each(10_000, (i) => `## P${i}\n\n[On](#p${i + 1})\n\n`)}## P10000\n\n{win}`,
  }),
  '10,000 misspelt links': () => ({ 'story.md': each(10_000, (i) => `## Room ${i}\n\n[On](#rom-${i + 1})\n\n`) }),
  '10,000 link definitions': () => ({
    'story.md': `${each(10_000, (i) => `[r${i}]: #p${i + 1}\n`)}\n${each(10_000, (i) => `## P${i}\n\n[On][r${i}]\n\n`)}## P10000\n\n{win}`,
  }),
  '10,000 pages with {once}': () => ({
    'story.md': `${each(10_000, (i) => `## P${i}\n\n- {once} [Wait](#p${i})\n- [On](#p${i + 1})\n\n`)}## P10000\n\n{win}`,
  }),
  'a hub with 10,000 spokes': () => ({
    'story.md': `## Hub\n\n${each(10_000, (i) => `- [Go](#p${i})\n`)}\n${each(10_000, (i) => `## P${i}\n\n[Back](#hub) [Out](#end)\n\n`)}${END}`,
  }),
  '10,000 pages linked at random': () => ({
    'story.md': `${each(10_000, (i) => `## P${i}\n\n[a](#p${i + 1}) [b](#p${(i * 7919) % 10_000}) [c](#p${(i * i + 1) % 10_000})\n\n`)}## P10000\n\n{win}`,
  }),
  'a counter to 400,000': () => ({
    'story.md': `---\nvars:\n  n: { start: 0, max: 400000 }\n---\n## A\n\n{set n += 1}\n\n{if n == 400000}{win}{end}\n\n[Again](#a)\n`,
  }),
};
