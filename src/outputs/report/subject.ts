import { pageDepths } from '../../analysis/depths.js';
import { type PageKind, pageKinds } from '../../analysis/page-kinds.js';
import { Replay } from '../../analysis/replay.js';
import type { Publication } from '../publication.js';
import { References } from './references.js';

/** A story, with what more than one part of its report needs to know. */
export interface Subject extends Publication {
  readonly refer: References;
  readonly replay: Replay;
  /** By page. */
  readonly kinds: readonly PageKind[];
  readonly depths: Int32Array;
}

export function subjectOf(publication: Publication): Subject {
  const { graph } = publication;
  return {
    ...publication,
    refer: new References(graph),
    replay: new Replay(graph),
    kinds: pageKinds(graph),
    depths: pageDepths(graph),
  };
}
