import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { bin, launch, root, turnto, until } from '../../support/cli.js';
import { folder, read } from '../../support/files.js';
import { describeWith, findOnPath } from '../../support/programs.js';
import { typed } from '../../support/terminal.js';

const fixture = read(root, 'test/fixtures/2048-save-1/save.txt');
const save = (score, ...cells) => typed(score, ...cells, ...Array(16 - cells.length).fill(0));

function play(start, keys, { files = {}, flags = [], exit = 0 } = {}) {
  const cwd = folder({ 'start.txt': start, ...files });
  const run = turnto(['puzzle', '2048', '--seed', '1', '--load', 'start.txt', ...flags], {
    input: typed(...keys),
    cwd,
    exit,
  });
  return { ...run, cwd, saved: (name) => read(cwd, 'savedgamestate', name) };
}

test('a stored save opens, also as Windows writes it, and is saved as it was', () => {
  for (const start of [fixture, `\ufeff${fixture.replaceAll('\n', ' \r\n\r\n')}`]) {
    const { stdout, saved } = play(start, ['z', 'a']);
    expect(stdout).toMatch(/128 +64 +8 +2\n\nScore: 1324/);
    expect([saved('save.txt'), saved('final.txt')]).toEqual([fixture, fixture]);
  }
});

test('undo takes back moves with their score, a new game and a load', () => {
  const keys = [...'sasdnasl'];
  const files = { 'savedgamestate/save.txt': save(8, 4, 4) };
  const { stdout, saved } = play(fixture, [...keys, ...keys.map(() => 'U'), 'u'], { files });
  expect(stdout).toContain('Score: 8\nLoaded');
  expect(stdout).toContain('cannot undo past');
  expect(saved('final.txt')).toBe(fixture);
});

test('the target wins once, and play goes on', () => {
  const { stdout } = play(save(0, 4, 4), ['a', 'd', 's'], { flags: ['--target', '8'] });
  expect(stdout.match(/Congratulations, you won!/g)).toHaveLength(1);
  expect(stdout.split('you won!')[1].match(/Your move/g)).toHaveLength(3);
});

test('no possible move loses, with the score unchanged', () => {
  const stuck = save(50, 2, 4, 2, 4, 4, 2, 4, 2, 2, 4, 2, 4, 4, 2, 4, 2);
  const { stdout, saved } = play(stuck, ['n']);
  expect(stdout).toContain('you lost');
  expect(saved('final.txt')).toBe(stuck);
});

test.each([
  [save(-1, 2), 'line 1: "-1" is not a score'],
  [save(0, 2, 6), 'line 3: "6" is not a tile'],
  [save(0, 1), 'line 2: "1" is not a tile'],
  ['0\n\n2\n', 'line 4: The file ends after 2 numbers'],
  [`${fixture}2\n`, 'line 18: "2" comes after the last cell'],
])('a bad save names its line and is left alone (%#)', (bad, message) => {
  const loaded = play(bad, [], { exit: 1 });
  expect(loaded.stderr).toContain(`start.txt, ${message}`);
  expect(fs.readdirSync(loaded.cwd)).toEqual(['start.txt']);
  const { stdout, saved } = play(fixture, ['l'], { files: { 'savedgamestate/save.txt': bad } });
  expect(stdout).toContain(message);
  expect([saved('save.txt'), saved('final.txt')]).toEqual([bad, fixture]);
});

test('"save and quit" does not quit if it cannot save', () => {
  const { stdout, saved } = play(fixture, ['z', 'n'], { files: { 'savedgamestate/save.txt/in-the-way': '' } });
  expect(stdout).toContain('Cannot write savedgamestate/save.txt');
  expect(saved('final.txt')).toMatch(/^0\n/);
});

test('a signal still writes the final board', async () => {
  const cwd = folder({ 'start.txt': fixture });
  const running = launch(['puzzle', '2048', '--load', 'start.txt'], { cwd });
  await until(() => running.out.includes('Your move'));
  running.child.kill('SIGTERM');
  await running.closed;
  expect(read(cwd, 'savedgamestate/final.txt')).toBe(fixture);
});

describeWith(findOnPath('tmux'), 'tmux')('on a real terminal', () => {
  test.each(['q', 'C-c', 'C-d', 'SIGTERM', 'SIGHUP'])(
    'arrows act at once, and %s restores the terminal',
    async (end) => {
      const cwd = folder({
        'start.txt': save(0, 2, 2),
        'play.sh': `trap : INT; stty -g > before
        sh -c 'echo $$ > pid; exec "$@"' sh "$@"
        stty -g > after.tmp; mv after.tmp after; read line`,
      });
      const env = { ...process.env, NO_COLOR: '' };
      const tmux = (...args) =>
        spawnSync('tmux', ['-S', path.join(cwd, 'socket'), ...args], { cwd, env, encoding: 'utf8' });
      onTestFinished(() => void tmux('kill-server'));
      tmux(
        '-f',
        '/dev/null',
        'new',
        '-d',
        'sh',
        'play.sh',
        process.execPath,
        bin,
        'puzzle',
        '2048',
        '--load',
        'start.txt',
      );
      const screen = () => tmux('capture-pane', '-p', '-e').stdout;
      await until(() => screen().includes('Score: 0'));
      tmux('send-keys', 'Right');
      await until(() => screen().includes('Score: 4'));
      expect(screen()).not.toContain('Score: 0');
      expect(screen()).toContain('48;5;223');
      if (end.startsWith('SIG')) process.kill(Number(read(cwd, 'pid')), end);
      else tmux('send-keys', end);
      await until(() => fs.existsSync(path.join(cwd, 'after')));
      expect(read(cwd, 'after')).toBe(read(cwd, 'before'));
      expect(read(cwd, 'savedgamestate/final.txt')).toMatch(/^4\n/);
    },
  );
});
