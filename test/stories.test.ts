import path from 'node:path';
import { expect, test } from 'vitest';
import { check, root } from './support/cli.js';

test('every story on the shelf is proved winnable, with no finding', () => {
  const { findings, stories } = check(path.join(root, 'stories'), '--strict');
  expect(findings).toEqual([]);
  expect(Object.keys(stories)).toContain('insufficient-address');
  for (const [name, report] of Object.entries(stories)) {
    expect.soft(report, name).toMatchObject({ winnable: true, unreachable: [], findings: [] });
    expect.soft(report.method, name).not.toBe('sampled');
  }
});

test('the broken example has the four faults that its blurb promises', () => {
  const { findings } = check(path.join(root, 'examples/deliberate-faults'));
  expect(findings.map(({ code }) => code).sort()).toEqual(['dead-choice', 'dead-text', 'trap', 'unreachable-page']);
});
