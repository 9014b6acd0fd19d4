import { expect, test } from 'vitest';
import { launch, turnto } from '../support/cli.js';
import { folder, scratch } from '../support/files.js';
import { FERRY, numbered } from '../support/stories.js';

test('show prints a page exactly, wherever its choices lead', () => {
  const dir = folder({ 'a.txt': '70: x:y \n070:\n# note\n\n # WIN\t\nend', 'b.txt': 'LOSE\n#' });
  expect(turnto(['show', `${dir}/a.txt`]).stdout).toBe(
    '\n # WIN\t\nend\n\nWhat would you like to do?\n\n 1.  x:y \n 2. \n',
  );
  expect(turnto(['show', `${dir}/b.txt`]).stdout).toBe('\nSorry, you have lost. Better luck next time!\n');
});

test("reach and solve answer without the analysis's findings", () => {
  const island = folder(numbered('2:a\n#\n', 'LOSE\n#\n', '4:a\n5:b\n#\n', '3:a\n#\n', 'WIN\n#\n'));
  expect(turnto(['reach', island, '--strict'])).toMatchObject({
    stdout: [3, 4, 5].map((id) => `Page ${id} is not reachable\n`).join(''),
    stderr: '',
  });
  expect(turnto(['solve', island]).stdout).toBe('There is no way to win\n');
  expect(turnto(['solve'], { cwd: folder(FERRY) }).stdout).toBe('Page 1 Choice 1\nPage 2 WIN\n');
});

test.each(['play', 'reach', 'solve', 'build'])(
  '%s prints an error on stderr only, with control characters shown',
  (command) => {
    const { stdout, stderr } = turnto([command], {
      cwd: folder({ ...FERRY, 'page4.txt': '1:a\n\x1b[2J\n#\n' }),
      exit: 1,
    });
    expect([stdout, stderr.includes('\x1b')]).toEqual(['', false]);
    expect(stderr).toMatch(/^page4\.txt:2:1: error bad-navigation: .*\n {4}␛\[2J\n {4}\^\n/);
  },
);

test('the terminal shows 20 findings of a code, and counts the rest', () => {
  const { stdout } = turnto(['check', folder({ ...FERRY, 'page4.txt': `${'9:a\n'.repeat(1500)}#\n` })], { exit: 1 });
  expect([stdout.match(/error missing-page/g).length, stdout.includes('1,480 more')]).toEqual([20, true]);
});

test('wrong usage exits 2', () => {
  const [story, shelf] = [folder(FERRY), folder({ 'a/story.md': '{win}' })];
  const wrong = [
    ['check', scratch()],
    ['check', `${story}/page1.txt`],
    ['show', story],
    ['play', shelf],
    ['check', '--max-states', '1e3'],
    ['biuld'],
    [],
  ];
  for (const args of wrong) expect(turnto(args, { exit: 2 }).stderr).not.toBe('');
});

test('a closed pipe ends a command quietly', async () => {
  const running = launch(['show', `${folder({ 'a.txt': `${'1:a\n'.repeat(200_000)}#\n` })}/a.txt`]);
  running.child.stdout.once('data', () => running.child.stdout.destroy());
  expect([(await running.closed)[0], running.err]).toEqual([0, '']);
});
