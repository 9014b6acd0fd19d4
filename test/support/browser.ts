import { chromium } from 'playwright-core';
import { afterAll, describe, onTestFinished } from 'vitest';
import { chromiumPath as executablePath } from '../../scripts/programs.js';

export { findOnPath } from '../../scripts/programs.js';

/** `describe` for tests that need a program: without it they fail in CI, and elsewhere are skipped loudly. */
export function describeWith(found, what) {
  return (name, body) => {
    if (found) return describe(name, body);
    if (process.env.CI === 'true') throw new Error(`"${name}" needs ${what}.`);
    process.stderr.write(`\n!!! SKIPPED "${name}": it needs ${what}. !!!\n`);
    return describe.skip(name, body);
  };
}

export const describeInBrowser = describeWith(executablePath, 'Chromium, on PATH or named by CHROMIUM');

let browser;
afterAll(async () => (await browser)?.close());

/** A new tab, closed when the test ends. `options` are those of a Playwright browser context. */
export async function openTab(options = {}) {
  browser ??= chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
  const context = await (await browser).newContext(options);
  onTestFinished(() => context.close());
  return context.newPage();
}
