import { HERE, visitedName, visitsName } from '../../../runtime/program.js';
import type { Page, Story, Variable } from '../../../story/story.js';
import type { Strings } from '../../../strings/strings.js';
import { escapeText } from '../../escape.js';

export const raised = (words: string): string => words.charAt(0).toUpperCase() + words.slice(1);

const [VISITED_HERE, VISITS_HERE] = [visitedName(HERE), visitsName(HERE)];

const isBox = ({ origin }: Variable): boolean => origin === 'once' || origin === 'visited' || origin === 'visits';

function listFormat(lang: string): Intl.ListFormat {
  try {
    return new Intl.ListFormat([lang === 'en' ? 'en-GB' : lang, 'en-GB']);
  } catch {
    return listFormat('en');
  }
}

/** The words and names that a story's instructions are made of. All that it takes and gives is HTML. */
export class Wording {
  /** What a reader ticks, by the variables' names, with numbers from 1. */
  readonly boxes = new Map<string, number>();
  /** Each cut at its marks beforehand, since a big story says each many thousands of times. */
  private readonly strings: Record<string, string[]> = {};
  private readonly names = new Map<Variable | string, string>();
  /** In English, the names of what is not the reader's own, such as "the goose's strength". */
  private readonly others = new Set<string>();
  private readonly isEnglish: boolean;
  private joiner?: Intl.ListFormat;

  constructor(readonly story: Story) {
    for (const [key, text] of Object.entries(story.settings.strings))
      this.strings[key] = escapeText(text).split(/\{(\w+)\}/);
    for (const { name } of story.variables.filter(isBox)) this.boxes.set(name, this.boxes.size + 1);
    this.isEnglish = /^en\b/i.test(story.settings.lang);
    for (const { name, title = '' } of this.isEnglish ? [...story.variables, ...story.sets.values()] : [])
      if (/^the |['’]s |s['’] /i.test(title)) this.others.add(this.name(name));
  }

  say(key: keyof Strings, values: Record<string, string | number> = {}): string {
    const pieces = this.strings[key];
    let words = pieces[0];
    for (let i = 1; i < pieces.length; i += 2) {
      const mark = pieces[i];
      if (mark === 'name' && this.others.size && this.others.has(`${values.name}`)) words = words.replace(/your $/, '');
      words += `${Object.hasOwn(values, mark) ? values[mark] : `{${mark}}`}${pieces[i + 1]}`;
    }
    return words;
  }

  sentence(clause: string): string {
    return this.say('sheetSentence', { clause: raised(clause) });
  }

  /** "If …:", "Otherwise, if …:" or "Otherwise:". */
  lead(key: 'sheetIf' | 'sheetElseIf' | 'sheetElse', condition = ''): string {
    return raised(this.say(key, { condition }));
  }

  /** Sentences in a row. Empty ones are left out. */
  run(...sentences: readonly string[]): string {
    return sentences.reduce((a, b) => (a && b ? this.say('sheetThen', { a, b }) : a + b), '');
  }

  /** "a, b and c". */
  list(items: readonly string[]): string {
    return items.length === 1 ? items[0] : (this.joiner ??= listFormat(this.story.settings.lang)).format(items);
  }

  /** Undefined for a set. `page` is where the reader is. */
  variable(name: string, page?: Page): Variable | undefined {
    const own = name === VISITED_HERE ? page?.visited : name === VISITS_HERE ? page?.visits : name;
    return this.story.variables[this.story.slots.get(own ?? '') ?? -1];
  }

  /** What the adventure sheet calls a variable or a set. */
  label(name: string, page?: Page): string {
    const variable = this.variable(name, page);
    if (variable?.origin === 'back') return this.say('sheetReturn');
    if (variable && isBox(variable)) return this.say('sheetBox', { number: this.boxes.get(variable.name) as number });
    const title = (variable ?? this.story.sets.get(name))?.title;
    return escapeText(title ?? raised(name.replaceAll('_', ' ').trim() || name));
  }

  isReadersOwn(name: string): boolean {
    return !this.others.has(this.name(name));
  }

  /** Only a guess, so the words that it picks must suit a singular too. */
  mayBePlural(name: string): boolean {
    return this.isEnglish && /[^s'’]s(?: |<\/b>$)/i.test(this.name(name));
  }

  /** Whether it is a box that may need more than one tick. */
  isTally(name: string, page?: Page): boolean {
    const variable = this.variable(name, page);
    return variable?.origin === 'visits' && variable.max !== 1;
  }

  name(name: string, page?: Page): string {
    const key = this.variable(name, page) ?? name;
    let html = this.names.get(key);
    if (html === undefined) {
      const label = this.label(name, page);
      html = this.isEnglish && /^the /i.test(label) ? `the <b>${label.slice(4)}</b>` : `<b>${label}</b>`;
      this.names.set(key, html);
    }
    return html;
  }
}

/** An item, or the value of a text variable. */
export const textHtml = (text: string): string => (text.trim() ? `<i>${escapeText(text)}</i>` : '—');

export const numberHtml = (number: number): string => (number < 0 ? `−${-number}` : `${number}`);

/** Sets an instruction apart from the prose. */
export const rule = (html: string): string => `<span class="rule">${html}</span>`;
