import type { PageKind } from '../../analysis/facts.js';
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
  const { story, paging, facts } = publication;
  return {
    ...publication,
    refer: new References(story, paging),
    replay: new Replay(story),
    kinds: facts.kinds(),
    depths: facts.depths,
  };
}
