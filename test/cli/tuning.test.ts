import path from 'node:path';
import { expect, test } from 'vitest';
import { root, turnto } from '../support/cli.js';
import { folder, scratch } from '../support/files.js';
import { numbered, range } from '../support/stories.js';

test("a big build's V8 flags are safe to change at any moment, and are set on Node 20 alone", () => {
  const pages = range(6000).map((i) => `${i + 2}:On\n6002:Stop\n1:Back\n#\nRoom ${i + 1}.\n`);
  const story = folder(numbered(...pages, 'WIN\n#\n', 'LOSE\n#\n'));
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(path.join(root, 'test/support/flickering-flags.cjs'))}` };
  const { stdout } = turnto(['build', story, '--out', scratch()], { env });
  expect(stdout.includes('flags flickered')).toBe(process.version.startsWith('v20.'));
});
