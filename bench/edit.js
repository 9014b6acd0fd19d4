import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { bin, env, folder, median } from './measure.js';
import { asMarkdown, markdownPage } from './stories.js';

/** Seconds from saving a prose edit to being served the new page. */
export async function timeEdit(pages) {
  const [story, page, times] = [folder(asMarkdown(pages)), pages[pages.length >> 1], []];
  const server = spawn(process.execPath, [bin, 'serve', story, '--port', '0'], {
    env,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  try {
    const [address] = /http:\S+\//.exec(await once(server.stdout, 'data'));
    const shows = async (text) => (await (await fetch(`${address}pages/p${page.number}.html`)).text()).includes(text);
    for (let edit = 0; edit < 21; edit++) {
      await sleep(500);
      const began = performance.now();
      fs.writeFileSync(`${story}/p${page.number}.md`, markdownPage({ ...page, text: `Version ${edit}.` }));
      while (!(await shows(`Version ${edit}.`))) {
        if (performance.now() - began > 30_000) throw new Error('The edit was never served.');
        await sleep(2);
      }
      times.push((performance.now() - began) / 1000);
    }
  } finally {
    server.kill();
  }
  return median(times);
}
