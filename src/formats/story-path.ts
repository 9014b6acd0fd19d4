import { posix } from 'node:path';

/** A path as an author wrote it in the file `from`, made relative to the story's directory and alike on every system. */
export function storyPath(from: string, written: string): string {
  const path = written.replaceAll('\\', '/').normalize();
  return path.startsWith('/') ? posix.normalize(path.replace(/^\/+/, '')) : posix.join(posix.dirname(from), path);
}
