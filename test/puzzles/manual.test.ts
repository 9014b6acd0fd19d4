import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { PUZZLE_STRINGS } from '../../src/puzzles/strings.js';
import { bin, check, root } from '../support/cli.js';
import { folder, read } from '../support/files.js';

const manual = read(root, 'docs/puzzles.md');
const blocks = (language) =>
  [...manual.matchAll(new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``, 'g'))].map(([, text]) => text);

test.skipIf(process.platform === 'win32')("the manual's story is sound, and its commands print what it shows", () => {
  const cwd = folder({ 'greenhouse/story.md': blocks('markdown')[0] });
  expect(check(`${cwd}/greenhouse`)).toMatchObject({ winnable: true, findings: [] });
  const examples = blocks('console').flatMap((block) => block.split(/^\$ /m).slice(1));
  expect(examples.length).toBeGreaterThan(0);
  for (const example of examples) {
    const [command, ...shown] = example.trimEnd().split('\n');
    const script = `node=$1 bin=$2; turnto() { "$node" "$bin" "$@"; }; ${command}`;
    const run = spawnSync('sh', ['-c', script, 'sh', process.execPath, bin], { cwd, input: '', encoding: 'utf8' });
    const lines = shown.map((line) => (line === '…' ? '(.*\n)*' : `${line.replace(/[^\w ]/g, '\\$&')}\n`));
    expect([run.status, run.stdout]).toEqual([0, expect.stringMatching(`^${lines.join('')}$`)]);
  }
});

test('the manual names every string of the puzzles', () => {
  expect(manual.match(/(?<=`)puzzle\w+(?=`)/g)).toEqual(Object.keys(PUZZLE_STRINGS));
});
