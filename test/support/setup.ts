import { afterAll, vi } from 'vitest';
import { closeBrowser } from './browser.js';

// Test files share a process, so each leaves it as it was.
afterAll(() => {
  vi.useRealTimers();
  return closeBrowser();
});
