import { MARKDOWN } from '../../traits.js';
import { finding, type Finding } from '../../../diagnostics/finding.js';
import { describePlace } from '../../../diagnostics/place.js';
import { quote } from '../../../diagnostics/wording.js';
import type { Prose } from '../../../story/parts.js';
import type { Mention, WrittenPage } from '../../../story/story.js';
import type { Folder, OnPage, Reading } from '../../folder.js';
import { textOf } from '../../settings/entries.js';
import { readSettings, type SettingsReading, storyYaml } from '../../settings/read.js';
import { MarkdownCache } from './cache.js';
import { asPage, idFor, type MarkdownFile, type PagePassage, stemOf } from './file.js';
import { PassageFindings } from './passage-findings.js';
import type { NamedPage } from './page-names.js';
import { withParser } from '../syntax/parse.js';
import { readPassage } from '../lower/passage.js';
import { readVariables } from './variables.js';

export { MarkdownCache };

/** The most text that Node can hold in one piece. */
const LARGEST_FILE = 2 ** 29 - 24;

interface MarkdownFiles {
  /** In story order. */
  readonly paths: readonly string[];
  /** The one that holds the settings and the blurb. It is the first. */
  readonly main?: string;
  /** What gives the default title. */
  readonly name: string;
}

interface Listed extends NamedPage {
  readonly passage: PagePassage;
  readonly within: MarkdownFile;
}

/** Where a file's words before its first page start, or -1. A `# Title` line is for the editor, and is no loss. */
function strayAt({ lead }: MarkdownFile): number {
  return lead.text.search(/^(?!# |[ \t]*\[[^\]\n]+\]:[ \t]*\S+(?:[ \t]+["'(].*)?[ \t]*$)[ \t]*\S/m);
}

/** Variables that are declared where they do not count make one finding, not one at each use. */
function blameMisplacedVars(files: readonly MarkdownFile[], findings: Finding[]): Finding[] {
  if (!findings.some(({ code }) => code === 'unknown-variable')) return findings;
  for (const { source, lead } of files) {
    const offset = source.text.slice(0, lead.offset + lead.source.length).search(/^(?:vars|variables):/im);
    if (offset < 0) continue;
    const message =
      'These variables are not read. Declare them on indented lines below "vars:", between two lines of "---" at the very top of story.md.';
    const isEcho = ({ code, file }: Finding): boolean =>
      code === 'unknown-variable' || (code === 'unknown-setting' && file === source.file);
    return [finding('bad-setting', message, { source, offset }), ...findings.filter((each) => !isEcho(each))];
  }
  return findings;
}

/** A file without page headings is one page, named after the file. */
const wholeFiles = new WeakMap<MarkdownFile, PagePassage>();
function asOnePage(file: MarkdownFile): PagePassage {
  const stem = stemOf(file.source.file);
  const page = wholeFiles.get(file) ?? asPage(file.lead, idFor(stem) || stem);
  wholeFiles.set(file, page);
  return page;
}

function listPages(files: readonly MarkdownFile[], blurb: MarkdownFile | undefined, findings: Finding[]): Listed[] {
  const listed: Listed[] = [];
  for (const within of files) {
    const { source, lead, pages } = within;
    const stray = pages.length && within !== blurb && lead.text ? strayAt(within) : -1;
    if (stray >= 0) {
      const message =
        'This text comes before the first page of its file, so no reader sees it. Put a "## " heading above it, or make it a comment.';
      findings.push(finding('stray-text', message, { source, offset: lead.offset + stray }));
    }
    for (const passage of pages.length || within === blurb ? pages : [asOnePage(within)])
      listed.push({ id: passage.id, title: passage.title, file: source.file, passage, within });
  }
  return listed;
}

function withoutDuplicates(listed: readonly Listed[], findings: Finding[]): Listed[] {
  const byId = new Map<string, Listed>();
  for (const page of listed) {
    const { id, title, passage, within } = page;
    const first = byId.get(id);
    if (!first) {
      byId.set(id, page);
      continue;
    }
    const other = describePlace({ source: first.within.source, offset: first.passage.offset });
    const message = `The page at ${other} is also called ${quote(id)}. Rename one, or give it an id of its own, as in "## ${title ?? 'Title'} {#${id}-2}".`;
    findings.push(finding('duplicate-page', message, { source: within.source, offset: passage.offset }, { page: id }));
  }
  return [...byId.values()];
}

function readPages(
  files: readonly MarkdownFile[],
  main: MarkdownFile | undefined,
  read: SettingsReading,
  cache: MarkdownCache,
  onPage?: OnPage,
): Reading {
  const gathered = new PassageFindings(read.images);
  const { findings } = gathered;
  const { variables, types } = readVariables(read.entries.get('vars'), read.broken, findings);
  for (const { source, problems } of files) gathered.add({ source, offset: 0 }, { problems, images: [] });
  const blurbFile = main?.pages.length || files.length > 1 || !main?.lead.text.trim() ? main : undefined;
  const found = listPages(files, blurbFile, findings);
  const listed = cache.knows(found) ? found : withoutDuplicates(found, findings);
  if (!listed.length) {
    const message = 'The story has no pages yet. Start one with a heading, as in "## The Gate".';
    return { findings: [...findings, finding('missing-start', message, { source: files[0].source, offset: 0 })] };
  }

  let blurb: readonly Prose[] = [];
  if (blurbFile) {
    const { lead, source, definitions } = blurbFile;
    const result = readPassage(lead, source.file, { definitions, directives: true });
    gathered.add({ source, offset: lead.offset }, result);
    blurb = result.body.content as Prose[];
  }
  const scope = cache.scopeFor(listed, types);
  const pages = listed.map(({ id, title, passage, within }, i): WrittenPage => {
    onPage?.(i, listed.length);
    const result = cache.page(passage, within, scope);
    const page = { id, title, source: within.source, offset: passage.offset, body: result.body };
    gathered.add(page, result, id);
    return page;
  });
  const [start, footer] = ['start', 'footer'].map((key): Mention | undefined => {
    const entry = read.entries.get(key);
    const name = textOf(entry, findings);
    return entry && name ? { name: scope.names.find(name, '').id, place: entry.place } : undefined;
  });
  const { images } = gathered;
  const pageNamed = (name: string): string | undefined => {
    const { id, exists } = scope.names.find(name, '');
    return exists ? id : undefined;
  };
  const { settings } = read;
  const manuscript = { traits: MARKDOWN, settings, pages, variables, start, footer, blurb, images, pageNamed };
  return { manuscript, findings };
}

export async function readMarkdown(
  folder: Folder,
  { paths, main, name }: MarkdownFiles,
  cache: MarkdownCache,
  onPage?: OnPage,
): Promise<Reading> {
  const findings: Finding[] = [];
  folder.expect(paths);
  const files = await withParser(() => {
    findings.length = 0;
    return cache.split(paths, (i) => {
      onPage?.(i, paths.length, 'files');
      return folder.read(paths[i], LARGEST_FILE, findings);
    });
  });
  // Without one of its files, every link into that file would be reported too.
  if (files.length < paths.length) return { findings };
  const mainFile = main === undefined ? undefined : files[0];
  const texts = [...storyYaml(folder, findings), ...(mainFile?.frontMatter ? [mainFile.frontMatter] : [])];
  const settings = await readSettings(texts, name, ['start', 'footer', 'vars'], findings);
  const reading = await withParser(() => readPages(files, mainFile, settings, cache, onPage));
  const all = [...findings, ...reading.findings];
  return { ...reading, findings: reading.manuscript?.variables.length ? all : blameMisplacedVars(files, all) };
}
