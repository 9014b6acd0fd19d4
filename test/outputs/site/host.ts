import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { lookup } from 'mrmime';
import { onTestFinished } from 'vitest';

/** Serves a site below a path on loopback, as a static host does, and notes what it was asked for in vain. */
export async function host(site, below = '/') {
  const missed = [];
  const server = http.createServer(({ url }, response) => {
    const file = path.join(site, decodeURIComponent(url.slice(below.length).replace(/\?.*/, '')));
    const found = url.startsWith(below) && fs.existsSync(file);
    if (!found && url !== '/favicon.ico') missed.push(url);
    response.writeHead(found ? 200 : 404, { 'content-type': found ? lookup(file) : 'text/html' });
    response.end(fs.readFileSync(found ? file : path.join(site, '404.html')));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}${below}`, missed };
}
