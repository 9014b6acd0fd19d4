// What a passage asks about where the reader is, and has been.
import { anyOf, argsOf, call, mapTerm, partsOf, type Term, textOf, UNKNOWN, value, variable } from '../terms.js';
import { GAP, mapTerms, type Node, onArrival, set, termsOf } from '../tree.js';
import type { Draft, DraftPage } from './draft.js';

export const HERE = '#here';
export const BEFORE = '#came_from';
const TURNS = '#turns';
const TAGGED = '#tagged ';

/** Whether a variable says what page the reader is on, and so must be set at every arrival. */
export const tellsPlace = (name: string): boolean => name === HERE || name.startsWith(TAGGED);

const OF_PLACES = /^(here|previous|turns|arrivals|visits|history|tags)$/;
const isBefore = (term: Term): boolean => term.op === 'variable' && term.name === BEFORE;

export const goesBack = (node: Node): boolean => node.kind === 'goto' && node.to.op === 'previous';

/** A page knows its own name and tags. One that is included learns them from a variable, which every page then sets. */
export function resolvePlaces(draft: Draft): void {
  const asks = (term: Term): boolean => partsOf(term).some((part) => OF_PLACES.test(part.op) || isBefore(part));
  if (!draft.allButText().some((node) => termsOf(node).some(asks))) return;
  const included = draft.included();
  const needed = new Set<string>();
  const kept = (name: string): Term => (needed.add(name), variable(name));
  const tagged = (tag: string): DraftPage[] => [...draft.pages.values()].filter(({ tags }) => tags.includes(tag));

  const flagged = new Set<string>();
  const jumps = ({ nodes }: DraftPage): boolean => onArrival(nodes).some(({ kind }) => kind === 'goto');
  const isSteady = ![...included].some((name) => draft.pages.has(name) && jumps(draft.pages.get(name)!));
  /** A flag that only its own pages raise spares all others a line. A jump would leave it raised. */
  const canFlag = (tag: string): boolean =>
    isSteady && tagged(tag).every((page) => !jumps(page) && !included.has(page.name));

  function visits(place: Term | undefined, page: DraftPage, countsThis: boolean): Term {
    const name = textOf(place);
    const isHere =
      !place || (place.op === 'variable' && place.name === HERE) || (name === page.name && !included.has(name));
    if (isHere) return countsThis ? call('+', call('visits'), value(1)) : call('visits');
    return name === undefined ? UNKNOWN : draft.pages.has(name) ? call('visits', value(name)) : value(0);
  }

  function resolved(term: Term, page: DraftPage): Term {
    const [first, second] = argsOf(term);
    const isOwn = !included.has(page.name);
    if (term.op === 'here') return isOwn ? value(page.name) : kept(HERE);
    if (term.op === 'previous' || isBefore(term)) return kept(BEFORE);
    if (term.op === 'turns' || (term.op === 'count' && first.op === 'history'))
      return term.op === 'turns' ? kept(TURNS) : call('-', kept(TURNS), value(1));
    if (term.op === 'arrivals' || term.op === 'visits') return visits(first, page, term.op === 'arrivals');
    if (term.op === 'has' && first.op === 'history') return call('>', visits(second, page, false), value(0));
    const tag = term.op === 'has' && first.op === 'tags' ? textOf(second) : undefined;
    if (tag === undefined) return term;
    if (isOwn) return value(page.tags.includes(tag));
    if (tagged(tag).length && canFlag(tag)) return (flagged.add(tag), variable(TAGGED + tag));
    return anyOf(tagged(tag).map(({ name }) => call('==', kept(HERE), value(name))));
  }

  draft.rewrite((node, page) =>
    goesBack(node) ? node : mapTerms(node, (term) => mapTerm(term, (part) => resolved(part, page))),
  );
  for (const tag of flagged) {
    const footer = draft.pages.get(draft.footer!);
    for (const page of tagged(tag)) page.nodes = [set(TAGGED + tag, value(true)), ...page.nodes];
    for (const page of footer ? [footer] : tagged(tag))
      page.nodes = [...page.nodes, GAP, set(TAGGED + tag, value(false))];
  }
  if (!needed.size) return;
  for (const page of draft.pages.values()) {
    if (included.has(page.name)) continue;
    page.nodes = [
      ...(needed.has(TURNS) ? [set(TURNS, call('+', variable(TURNS), value(1)))] : []),
      ...(needed.has(BEFORE) ? [set(BEFORE, variable(HERE))] : []),
      ...(needed.has(HERE) || needed.has(BEFORE) ? [set(HERE, value(page.name))] : []),
      ...page.nodes,
    ];
  }
}
