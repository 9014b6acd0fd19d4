import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { root, turnto } from '../support/cli.js';
import { folder, scratch, snapshot, write } from '../support/files.js';
import { FERRY, numbered } from '../support/stories.js';

const CAUSES = { ENOSPC: 'the disk is full', EACCES: 'permission is denied', KILL: '' };

/** Runs the command in a copy of `dir` with each change to the disk failing in turn, and then once more unharmed. */
function failEachStep(code, dir, args, input, inspect) {
  const copy = () => {
    const cwd = scratch('work');
    fs.cpSync(dir, cwd, { recursive: true });
    return cwd;
  };
  const clean = copy();
  turnto(args, { cwd: clean, input });
  const preload = JSON.stringify(path.join(root, 'test/support/failing-disk.cjs'));
  for (let step = 1; ; step++) {
    const [cwd, FAILED] = [copy(), scratch()];
    const run = turnto(args, {
      cwd,
      input,
      exit: null,
      env: { NODE_OPTIONS: `--require ${preload}`, FAIL: `${step} ${code}`, FAILED },
    });
    if (!fs.existsSync(FAILED)) return expect(step).toBeGreaterThan(4);
    expect(run.stderr, `step ${step}`).toContain(CAUSES[code]);
    const isDone = inspect({ run, left: snapshot(cwd), before: snapshot(dir), after: snapshot(clean) });
    if (!isDone) expect(turnto(args, { cwd, input }).stderr).not.toContain('by hand');
    const files = Object.entries(snapshot(cwd)).filter(([name]) => !isDone || !name.includes('.turnto-'));
    expect(Object.fromEntries(files), `the run after step ${step}`).toEqual(snapshot(clean));
  }
}

/** The file is the old one or the new one, never a mixture. True if it is the new one. */
const wholeOrUntouched =
  (name) =>
  ({ left, before, after }) => {
    expect([before[name], after[name]]).toContain(left[name]);
    return left[name] === after[name];
  };

// A refusal takes the path of a full disk, so the two long runs leave it to the short ones.
describe.each(['ENOSPC', 'KILL'])('with %s at each of many steps in turn', (code) => {
  test("a build keeps the user's files, and the next is clean", () => {
    const dir = folder(FERRY);
    turnto(['build'], { cwd: dir });
    fs.rmSync(`${dir}/page4.txt`);
    write(dir, { ...numbered('2:Row\n3:Swim\n#\n'), 'dist/pages/mine.html': 'mine' });
    failEachStep(code, dir, ['build', '--no-report'], '', ({ run, left }) => {
      expect([run.status, left['dist/pages/mine.html']]).toEqual([code === 'KILL' ? null : 2, 'mine']);
    });
  });

  test('an export leaves the old file whole', () => {
    failEachStep(
      code,
      folder({ ...FERRY, 'book.zip': 'old' }),
      ['export', '--format', 'zip', '--out', 'book.zip'],
      '',
      wholeOrUntouched('book.zip'),
    );
  });
});

describe.each(Object.keys(CAUSES))('with %s at each step in turn', (code) => {
  test('a save leaves the old save whole', () => {
    const dir = folder(FERRY);
    turnto(['play'], { cwd: dir, input: '/save game.json\n/quit\n' });
    failEachStep(code, dir, ['play'], '3\n/save game.json\n/quit\n', wholeOrUntouched('game.json'));
  });

  test('a ranking leaves the old file whole', () => {
    failEachStep(
      code,
      folder({ 'items.txt': '10 a\n20 b\n' }),
      ['rank', 'items.txt', '--matches', '1', '--seed', '1'],
      'f\n',
      wholeOrUntouched('items.txt'),
    );
  });
});
