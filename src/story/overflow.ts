import { finding, type Finding } from '../diagnostics/finding.js';
import { grouped } from '../diagnostics/wording.js';
import type { Scene } from '../runtime/run.js';
import { placeOn } from './story.js';

/** For a scene that met a number past the limit. */
export function overflowFinding({ overflow, page }: Scene): Finding {
  const message = `A number used here grows past the limit of ±${grouped(Number.MAX_SAFE_INTEGER)}. Give its variable a min and a max.`;
  return finding('too-large', message, placeOn(overflow?.page ?? page, overflow?.at), { page: page.id });
}
