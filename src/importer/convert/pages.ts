// Makes a page of each passage, and gives startup, header and footer passages their places.
import { Fault } from '../../diagnostics/fault.js';
import { quote } from '../../diagnostics/wording.js';
import { flatMap } from '../../quick.js';
import { effectsOf } from '../markup/statements.js';
import type { Passage, TwineStory } from '../read.js';
import type { SpecialPassage, StoryFormat } from '../story-formats.js';
import { plainWidgets } from '../sugarcube/markup.js';
import { call, value, valueOf } from '../terms.js';
import { effectsIn, everyNode, GAP, left, mapTerms, type Node, targetOf, when, wordsOf } from '../tree.js';
import { Draft, type DraftPage } from './draft.js';

export const isMedia = ({ tags }: Passage): boolean => tags.some((tag) => /^Twine\.(image|audio|video|vtt)$/.test(tag));
export const include = (name: string): Node => ({ kind: 'include', to: value(name), source: name });

/** Twine's own names are exact. A link that misses by its spaces or capitals was surely meant for the passage. */
function mendTargets(draft: Draft): void {
  const loosely = (name: string): string => name.trim().normalize().toLowerCase();
  const loose = new Map([...draft.pages.keys()].reverse().map((name) => [loosely(name), name]));
  const mended = (name: string): string =>
    [name, name.trim()].find((each) => draft.pages.has(each)) ?? loose.get(loosely(name)) ?? name.trim();
  const misses = (node: Node): boolean => 'to' in node && node.to.op === 'value' && !draft.pages.has(targetOf(node)!);
  if (draft.allButText().some(misses))
    draft.rewrite((node) => (misses(node) ? mapTerms(node, (to) => value(mended(String(valueOf(to))))) : node));
}

/** What SugarCube's story script puts in `setup` is often plain numbers and lists, which can come across. */
const setupIn = (script: string): Node[] =>
  script.includes('setup.')
    ? effectsOf(script, '').filter((node) => node.kind === 'set' && node.name.startsWith('$setup.'))
    : [];

function frame(draft: Draft, parts: Record<SpecialPassage, DraftPage[]>, setup: Node[]): void {
  const { startup, header, footer, sidebar } = parts;
  const below = [...footer, ...sidebar];
  draft.headers = header.map(({ name }) => name);
  draft.sidebars = sidebar.map(({ name }) => name);
  const framing = new Set([...draft.included(), ...[...startup, ...header, ...below].map(({ name }) => name)]);
  const linked = new Set(flatMap(draft.every('goto'), ({ to }) => (to.op === 'value' ? to.value : [])));
  for (const page of draft.pages.values()) {
    const isShown =
      !framing.has(page.name) || (linked.has(page.name) && !Object.values(parts).some((all) => all.includes(page)));
    page.framed = header.length > 0 && (isShown || page.name === draft.start);
    if (page.framed) page.nodes = [...draft.headers.map(include), GAP, ...page.nodes];
  }
  if (below.length === 1) draft.footer = below[0].name;
  else if (below.length)
    draft.footer = draft.add({
      name: 'Footer',
      tags: [],
      nodes: below.flatMap(({ name }) => [include(name), GAP]),
    }).name;
  if (!startup.length && !setup.length) return;
  for (const { name } of startup) draft.pages.delete(name);
  const nodes = [...setup, ...startup.flatMap((page) => [...page.nodes, GAP])];
  draft.startup = draft.add({ name: startup.at(0)?.name ?? 'Startup', tags: [], nodes }).name;
  const first = draft.pages.get(draft.start)!;
  first.nodes = [when(call('not', call('visited')), [include(draft.startup)]), GAP, ...first.nodes];
}

export function pagesOf(story: TwineStory, format: StoryFormat): Draft {
  const draft = new Draft();
  const passages = story.passages.filter((passage) => !isMedia(passage));
  const names = new Set(passages.map(({ name }) => name));
  const defining = passages.filter((passage) => format.partOf(passage) === 'code');
  const widgets = new Map(defining.flatMap(({ text }) => plainWidgets(text)).map((name) => [name, [] as Node[]]));
  const parts: Record<SpecialPassage, DraftPage[]> = {
    startup: [],
    header: [],
    footer: [],
    sidebar: [],
    author: [],
    blurb: [],
    code: [],
    layout: [],
  };
  const ordinary: string[] = [];
  const everywhere = /^\s*Config\.passages\.nobr\s*=\s*true/m.test(story.script) ? ['nobr'] : [];
  for (const passage of passages) {
    const { name, tags, text } = passage;
    const setting = { passage: name, tags: [...tags, ...everywhere], names, widgets, depth: 0, styled: false };
    const all = format.parse(text.replace(/\r\n?/g, '\n'), setting);
    const nodes =
      format.partOf(passage) === 'layout' ? [left('html', text)] : format.isSilent(passage) ? effectsIn(all) : all;
    if (draft.pages.has(name)) nodes.unshift(left('duplicate', `:: ${name}`), GAP);
    const page = draft.add({ name, tags, nodes, styled: setting.styled });
    const part = name === story.start ? undefined : format.partOf(passage);
    if (part) parts[part].push(page);
    else ordinary.push(page.name);
  }
  if (!ordinary.length) throw new Fault(`The Twine story ${quote(story.name)} has no passage to start on. Add one.`);
  draft.start = [story.start, 'Start'].find((name) => ordinary.includes(name)) ?? ordinary[0];
  if (story.start && draft.start !== story.start) draft.notes.push(left('broken', `start: ${story.start}`));
  [draft.author, draft.blurb] = [parts.author, parts.blurb].map(
    (pages) => wordsOf(pages.at(0)?.nodes ?? []) || undefined,
  );
  for (const { name, nodes } of [...parts.author, ...parts.blurb, ...parts.code, ...parts.layout]) {
    draft.pages.delete(name);
    draft.notes = draft.notes.concat(everyNode(nodes).filter(({ kind }) => kind === 'comment'));
  }
  for (const [name, nodes] of widgets) draft.add({ name: `${name} widget`, tags: [], nodes });
  mendTargets(draft);
  frame(draft, parts, format.name === 'SugarCube' ? setupIn(story.script) : []);
  return draft;
}
