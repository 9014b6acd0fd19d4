import http from 'node:http';
import { launch, until } from './cli.js';

/** Starts `turnto serve` on a free port. `get` sends a path exactly as it is given. */
export async function serve(story, flags = ['--port', '0'], options = {}) {
  const running = launch(['serve', story, ...flags], options);
  const [origin, port] = await until(() => /http:\/\/127\.0\.0\.1:(\d+)/.exec(running.out));
  const get = (path, more = {}) =>
    new Promise((resolve, reject) => {
      const request = http.get({ host: '127.0.0.1', port, path, agent: false, ...more }, async (response) => {
        const body = Buffer.concat(await response.toArray()).toString();
        resolve({ status: response.statusCode, headers: response.headers, body });
      });
      request.on('error', reject);
    });
  const shows = (path, text) => until(async () => (await get(path)).body.includes(text));
  return { running, origin, port, get, shows };
}

export const QUAY = `---
title: The Ferry
vars:
  fare: { start: 0, min: 0, max: 3 }
---

## Quay

You have {fare} pence.

- [Sing for a penny](#quay) {set fare += 1}
- [Board](#deck)

## Deck

The river is brown. {win}
`;

/** Each switch doubles the states. */
export const switches = (length) => {
  const names = Array.from({ length }, (_, i) => `s${i}`);
  const choices = names.map(
    (name) => `- [Flip ${name}, now {if ${name}}true{else}false{end}](#hub) {set ${name} = not ${name}}\n`,
  );
  return `---\nvars:\n${names.map((name) => `  ${name}: false\n`).join('')}---\n\n## Hub\n\n${choices.join('')}- [Leave](#out)\n\n## Out\n\n{win}\n`;
};
