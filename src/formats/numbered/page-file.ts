import type { Code } from '../../diagnostics/codes.js';
import { finding, type Finding } from '../../diagnostics/finding.js';
import type { Place, Source } from '../../diagnostics/place.js';
import { suggester } from '../../diagnostics/suggest.js';
import { quote } from '../../diagnostics/wording.js';
import { LIMITS, TOO_MANY_CHOICES } from '../../story/limits.js';
import type { Choice, End } from '../../story/parts.js';
import { idOf, textBody, type TextPage } from '../text-pages.js';

const SEPARATOR = /(?:^|\n)([^\S\n]*)#/;
const CHOICE = /^(\s*\+?)(\d+)(\s*):/;
const FORMS = 'Write NUMBER:LABEL, as in "2:Open the door", or WIN or LOSE alone.';

function whatIsWrong(line: string): { message: string; replacement?: string } {
  const [, before] = /^([^:]*):/.exec(line) ?? [];
  if (before?.trim() === '') return { message: `This choice has no page number before its colon. ${FORMS}` };
  if (before && /\d/.test(before))
    return { message: `${quote(before.trim())} is not a page number. Use digits alone, from 1 up.` };
  const [, number, label] = /^\s*(\d+)[\s.,;)：-]+(\D.*)/.exec(line) ?? [];
  const choice = number && `${number}:${label}`;
  if (choice) return { message: `This choice lacks its colon. Did you mean ${quote(choice)}?`, replacement: choice };
  const word = line.trim().toUpperCase();
  const ending = word.length < 12 && (/^(WIN|LOSE)/.exec(word)?.[0] ?? suggester(['WIN', 'LOSE'])(word));
  if (ending)
    return { message: `${quote(line.trim())} is not an ending. Did you mean "${ending}"?`, replacement: ending };
  return {
    message: `${quote(line)} is neither a choice nor an ending. ${FORMS} The page's text belongs below the "#" line.`,
  };
}

/** The lines above the separator. */
class Navigation {
  readonly choices: Choice[] = [];
  readonly findings: Finding[] = [];
  end: End | undefined = undefined;
  broken = false;

  constructor(private readonly source: Source) {}

  report(code: Code, message: string, offset: number, fix?: Pick<Place, 'length' | 'replacement'>): void {
    this.broken ||= code !== 'loose-syntax';
    // The first error is always kept, however many slips came before it.
    const room = LIMITS.findingsInFile * (code === 'loose-syntax' ? 0.9 : 1);
    if (this.findings.length < room)
      this.findings.push(finding(code, message, { source: this.source, offset, ...fix }));
  }

  readUpTo(limit: number): void {
    const { text } = this.source;
    for (let at = 0; at < limit && this.findings.length < LIMITS.findingsInFile;) {
      const lineEnd = text.indexOf('\n', at);
      this.readLine(text.slice(at, lineEnd), at);
      if (this.choices.length > LIMITS.choicesOnPage) {
        return this.report('too-large', TOO_MANY_CHOICES, at);
      }
      at = lineEnd + 1;
    }
    if (this.end && this.choices.length) {
      const message = `A page that ends the story cannot also offer choices. Remove ${this.end.ending.toUpperCase()}, or the choices.`;
      this.report('bad-navigation', message, this.end.at);
    } else if (!this.end && !this.choices.length && !this.broken) {
      this.report('bad-navigation', `There is nothing above the "#" line. ${FORMS}`, limit);
    }
  }

  private readLine(line: string, at: number): void {
    const choice = CHOICE.exec(line);
    const target = choice && idOf(choice[2]);
    if (choice && target && target !== '0') {
      if (choice[1] || choice[3])
        this.report(
          'loose-syntax',
          `Read as a choice to page ${quote(target).slice(1, -1)}. Start the line with the digits, and put the colon right after them.`,
          at,
          { length: choice[0].length, replacement: `${choice[2]}:` },
        );
      this.choices.push({
        kind: 'choice',
        index: this.choices.length,
        target,
        label: line.slice(choice[0].length),
        at,
      });
      return;
    }
    const word = line.trim().toUpperCase();
    if (!word)
      return this.report('loose-syntax', 'This blank line is skipped. Remove it: only the text may have them.', at, {
        length: line.length + 1,
        replacement: '',
      });
    if (word !== 'WIN' && word !== 'LOSE') {
      const { message, replacement } = whatIsWrong(line);
      return this.report('bad-navigation', message, at, { length: line.length, replacement });
    }
    if (this.end) return this.report('bad-navigation', 'The page has an ending already. Keep only one.', at);
    if (word !== line)
      this.report('loose-syntax', `Read as ${word}. Write it in capitals, with no spaces around it.`, at, {
        length: line.length,
        replacement: word,
      });
    this.end = { kind: 'end', ending: word === 'WIN' ? 'win' : 'lose', at };
  }
}

export interface PageFile {
  readonly page: TextPage;
  readonly findings: readonly Finding[];
}

export function readPageFile(id: string, source: Source): PageFile {
  const { text } = source;
  const navigation = new Navigation(source);
  const separator = SEPARATOR.exec(text);
  let textStart = text.length;
  if (separator) {
    const at = separator.index + separator[0].length - 1 - separator[1].length;
    navigation.readUpTo(at);
    if (separator[1])
      navigation.report('loose-syntax', 'Read as the "#" line. Remove the spaces before the "#".', at, {
        length: separator[1].length,
        replacement: '',
      });
    textStart = text.indexOf('\n', at) + 1 || text.length;
  } else {
    const fix = 'Put a line with just "#" between the choices (or WIN, or LOSE) and the text.';
    const firstText = /^(?![^\S\n]*(?:\+?\d+[^\S\n]*:|(?:win|lose)[^\S\n]*$|$))/im.exec(text)?.index ?? 0;
    navigation.report(
      'missing-separator',
      `This page ${text.trim() ? 'has no "#" line' : 'is empty'}. ${fix}`,
      firstText,
    );
  }
  const { choices, end, broken, findings } = navigation;
  const body = textBody(
    { source, offset: textStart },
    end || choices.length > LIMITS.choicesOnPage ? [] : choices.slice(),
    end,
  );
  return { page: { id, source, offset: 0, body, end, broken }, findings };
}
