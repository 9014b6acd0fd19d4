import type { Place, Source } from '../../diagnostics/place.js';
import type { MarkdownFile } from '../../formats/markdown/files/file.js';
import { withParser } from '../../formats/markdown/syntax/parse.js';
import type { Entry, SettingsText } from '../../formats/settings/entries.js';
import { storyYaml } from '../../formats/settings/read.js';
import { parseSettings } from '../../formats/settings/yaml.js';
import type { EditedFolder } from '../edited-folder.js';
import { inFile } from './in-file.js';
import { inSettings } from './in-settings.js';
import { covers, type NameUse } from './name-use.js';

/** A page by its id, a variable by its name, or an item of the set `owner`. */
export interface Thing {
  readonly kind: 'page' | 'variable' | 'item';
  readonly name: string;
  readonly owner?: string;
}

export interface Occurrence {
  readonly thing: Thing;
  readonly use: NameUse;
  readonly place: Place;
}

interface Uses {
  readonly source: Source;
  readonly uses: readonly NameUse[];
}

interface Settings extends SettingsText {
  /** Absent if they cannot be read. */
  readonly entries?: readonly Entry[];
}

/** Where a Markdown story, as it was last read, names its pages, variables and items. Files are looked at on demand. */
export class NameIndex {
  private known = new WeakMap<MarkdownFile, Uses>();
  /** The names of the variables that `known` was worked out with. */
  private declared = '';

  constructor(private readonly folder: EditedFolder) {}

  get files(): readonly MarkdownFile[] {
    return this.folder.cache.markdown?.files ?? [];
  }

  /** The file that holds the blurb and any front matter that counts. */
  get main(): MarkdownFile | undefined {
    const [first, second] = this.files;
    return !second || /^story\.md$/i.test(first.source.file) ? first : undefined;
  }

  /** Later ones win. */
  get settings(): Settings[] {
    const frontMatter = this.main?.frontMatter;
    const texts = [...storyYaml(this.folder, []), ...(frontMatter ? [frontMatter] : [])];
    return texts.map((text) => ({ ...text, entries: parseSettings(text, []) }));
  }

  sourceOf(file: string): Source | undefined {
    return [...this.files, ...storyYaml(this.folder, [])].find(({ source }) => source.file === file)?.source;
  }

  /** What is named at an offset in a file. */
  async at(file: string, offset: number): Promise<Occurrence | undefined> {
    const here = await this.usesIn(file);
    const uses = here.flatMap((each) => each.uses);
    const found = [
      ...uses.filter((use) => covers(use, offset)),
      ...uses.filter(({ link }) => link && covers(link, offset)),
    ];
    const vias = found.some(({ kind }) => kind === 'text') ? viasIn(await this.usesIn()) : new Set<string>();
    return found.flatMap((use) => this.resolve(use, here[0].source, vias) ?? []).at(0);
  }

  /** What is named between two offsets in a file, texts aside. */
  async within(file: string, from: number, to: number): Promise<Occurrence[]> {
    const isWithin = ({ offset }: NameUse): boolean => from <= offset && offset < to;
    return (await this.usesIn(file)).flatMap(({ source, uses }) =>
      uses.filter(isWithin).flatMap((use) => this.resolve(use, source, new Set()) ?? []),
    );
  }

  /** Every occurrence that is wanted, in story order. */
  async all(isWanted: (thing: Thing) => boolean): Promise<Occurrence[]> {
    const everywhere = await this.usesIn();
    const vias = viasIn(everywhere);
    return everywhere
      .flatMap(({ source, uses }) => uses.flatMap((use) => this.resolve(use, source, vias) ?? []))
      .filter(({ thing }) => isWanted(thing));
  }

  of({ kind, name, owner }: Thing): Promise<Occurrence[]> {
    return this.all((thing) => thing.kind === kind && thing.name === name && thing.owner === owner);
  }

  private usesIn(only?: string): Promise<Uses[]> {
    const settings = this.settings.map(({ source, entries = [] }) => ({ source, uses: inSettings(entries) }));
    const variables = new Set(
      settings.flatMap(({ uses }) => uses.filter((use) => use.isDeclaration).map(({ name }) => name)),
    );
    if (this.declared !== [...variables].join()) [this.known, this.declared] = [new WeakMap(), [...variables].join()];
    const isWanted = ({ source }: { source: Source }): boolean => only === undefined || source.file === only;
    const usesOf = (file: MarkdownFile): Uses => {
      const uses = this.known.get(file) ?? { source: file.source, uses: inFile(file, (name) => variables.has(name)) };
      this.known.set(file, uses);
      return uses;
    };
    return withParser(() => [...settings.filter(isWanted), ...this.files.filter(isWanted).map(usesOf)]);
  }

  private resolve(use: NameUse, source: Source, vias: ReadonlySet<string>): Occurrence | undefined {
    const thing = this.thingOf(use, source.file, vias);
    return thing && { thing, use, place: { source, offset: use.offset, length: use.length } };
  }

  private thingOf(
    { kind, name, owner = '', unless }: NameUse,
    file: string,
    vias: ReadonlySet<string>,
  ): Thing | undefined {
    const { markdown, assembly } = this.folder.cache;
    if (kind === 'variable') return { kind, name };
    if (kind === 'text' && assembly?.story.sets.has(owner)) return { kind: 'item', name, owner };
    if (!markdown?.names || (kind === 'text' && !vias.has(owner))) return undefined;
    const { id, exists } = markdown.names.find(name, kind === 'text' ? '' : file);
    if (unless !== undefined && (!exists || markdown.names.find(unless, file).exists)) return undefined;
    return exists || kind === 'page' ? { kind: 'page', name: id } : undefined;
  }
}

/** The variables whose texts name pages: those that a link goes by, and those that hand their values on to them. */
function viasIn(files: readonly Uses[]): Set<string> {
  const uses = files.flatMap((file) => file.uses).filter(({ kind }) => kind === 'variable');
  const vias = new Set(uses.filter(({ isVia }) => isVia).map(({ name }) => name));
  for (const via of vias) for (const { name, owner } of uses) if (owner === via) vias.add(name);
  return vias;
}
