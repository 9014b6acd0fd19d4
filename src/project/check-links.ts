import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { lookup } from 'mrmime';
import { grouped } from '../diagnostics/wording.js';
import type { Progress } from './options.js';

export interface BrokenLink {
  /** Both are paths within the site. */
  readonly page: string;
  readonly target: string;
}

/** linkinator slows badly past a few thousand pages in one crawl. */
const SHARD = 200;

/** Serves exactly these files on loopback. Given a directory, linkinator would listen on every interface. */
async function serve(dir: string, files: ReadonlySet<string>): Promise<http.Server> {
  const server = http.createServer((request, response) => {
    try {
      const file = decodeURIComponent(new URL(request.url ?? '/', 'http://localhost').pathname.slice(1));
      const body = files.has(file) ? fs.readFileSync(path.join(dir, file)) : undefined;
      response.writeHead(body ? 200 : 404, { 'content-type': lookup(file) ?? 'application/octet-stream' }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

/** Follows every link within a built site. Links to other hosts are left alone. */
export async function checkLinks(dir: string, files: readonly string[], progress?: Progress): Promise<BrokenLink[]> {
  const { LinkChecker, LinkState } = await import('linkinator');
  const server = await serve(dir, new Set(files));
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const within = (url = origin): string => url.slice(origin.length);
  const pages = files
    .filter((file) => file.endsWith('.html'))
    .map((file) => origin + file.split('/').map(encodeURIComponent).join('/'));
  // Each page is fetched as a starting point, so a link to one needs no request of its own.
  const known = new Set(pages);
  const broken: BrokenLink[] = [];
  try {
    for (let done = 0; done < pages.length; done += SHARD) {
      progress?.(`Checking links: ${grouped(done)} of ${grouped(pages.length)} pages`);
      const shard = new Set(pages.slice(done, done + SHARD));
      const linksToSkip = (url: string): Promise<boolean> =>
        Promise.resolve(!url.startsWith(origin) || (known.has(url) && !shard.has(url)));
      const { links } = await new LinkChecker().check({
        path: [...shard],
        recurse: false,
        concurrency: 16,
        linksToSkip,
      });
      for (const { state, url, parent } of links)
        if (state === LinkState.BROKEN) broken.push({ page: within(parent), target: within(url) });
    }
  } finally {
    server.close();
    server.closeAllConnections();
  }
  return broken;
}
