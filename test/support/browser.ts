import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { chromiumPath, findOnPath } from '../../scripts/programs.js';
import { describeWith } from './programs.js';

export const describeInBrowser = describeWith(chromiumPath, 'Chromium, on PATH or named by CHROMIUM');

// The headless shell opens a tab for a third of the whole browser's work.
const executablePath = process.env.CHROMIUM ?? findOnPath('chromium-headless-shell') ?? chromiumPath;

let browser;

export async function closeBrowser() {
  await (await browser)?.close();
  browser = undefined;
}

/** A new tab, closed when the test ends. `options` are those of a Playwright browser context. */
export async function openTab(options = {}) {
  browser ??= chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
  const context = await (await browser).newContext(options);
  onTestFinished(() => context.close());
  return context.newPage();
}

export const fileAddress = (...parts) => pathToFileURL(path.join(...parts)).href;
