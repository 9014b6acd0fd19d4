import { fileURLToPath } from 'node:url';

/** A file that ships with turnto. This module sits one folder below the package's root, in src/ and in lib/ alike. */
export function packageFile(path: string): string {
  return fileURLToPath(new URL(`../${path}`, import.meta.url));
}
