import fs from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { build, turnto } from '../support/cli.js';
import { folder, listFiles, read } from '../support/files.js';
import { typed } from '../support/terminal.js';
import { gated, UNSCRAMBLE, winningMoves } from './story.js';

test('only a puzzle page and the ways into a new game load the script, which is under 15 KB gzipped', () => {
  const site = build(gated(UNSCRAMBLE), '--no-report');
  const loading = listFiles(site).filter(
    (file) => file.endsWith('.html') && /<script|puzzle\.css/.test(read(site, file)),
  );
  expect(loading).toEqual(['again.html', 'index.html', 'pages/gate.html']);
  expect(gzipSync(read(site, 'assets/puzzle.js')).length).toBeLessThan(15_000);
  expect(listFiles(build(folder({ 'story.md': '## Only\n\n{win}\n' }))).join()).not.toContain('puzzle');
});

test('play runs the puzzle, which may be left and tried again', () => {
  const input = typed('q', '1', '/puzzle', 'r C -1', 'r 3 -1', '/puzzle', '1');
  const { stdout, stderr } = turnto(['play', gated(UNSCRAMBLE)], { input });
  expect(stdout).toMatch(/It is shut[^]*se {2}grtnd[^]* 1\. <UNAVAILABLE>\n 2\. Go back\nThat choice is not available/);
  expect(stdout).toMatch(/you won![^]* 1\. Go through\n[^]*Hooray!\n$/);
  expect(stderr).toBe('There is no unsolved puzzle on this page.\n');
});

test('2048 in play stops at the target, stays solved, and writes no file', () => {
  const [cwd, input] = [folder({}), typed('x', ...winningMoves(1, 16), '/restart', '1')];
  const { stdout } = turnto(['play', gated('2048 target=16 seed=1')], { input, cwd });
  expect(stdout).toMatch(/You made 16[^]*It is shut\.\n\nWhat would[^]*Hooray!\n$/);
  expect(fs.readdirSync(cwd)).toEqual([]);
});

test('input that ends in a puzzle ends before the story does', () => {
  expect(turnto(['play', gated('2048')], { input: 'a\n', exit: 1 }).stderr).toContain('input ended');
});

test("a puzzle's mistake is a finding on its line", () => {
  const { stdout } = turnto(['check', gated('2048 target=100')], { exit: 1 });
  expect(stdout).toMatch(/story.md:9:1: error syntax: .*power of two/);
});
