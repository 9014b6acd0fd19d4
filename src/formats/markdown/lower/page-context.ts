import type { Code } from '../../../diagnostics/codes.js';
import { quote } from '../../../diagnostics/wording.js';
import type { Visit } from '../../../story/body.js';
import type { Expression } from '../../../runtime/expression.js';
import { LIMITS } from '../../../story/limits.js';
import type { Choice, Include } from '../../../story/parts.js';
import { type Directive, readDirective } from '../../../language/directives.js';
import type { Vocabulary } from '../../../language/expressions.js';
import { type Passage, offsetWithComments } from '../files/file.js';
import type { Node } from '../syntax/node.js';
import type { PageNames, Target } from '../files/page-names.js';
import { type Problem, Refusal } from '../../../diagnostics/refusal.js';

const NEAR = 5000;

/** What the whole story declares. */
export interface Scope extends Omit<Vocabulary, 'visit'> {
  readonly names: PageNames;
}

/** The guards of the choice item that is being read. */
export interface ChoiceItem {
  needs?: Expression;
  needsPuzzle?: boolean;
}

/** All that is gathered while one page is turned into parts. Prose that is no page has neither scope nor id. */
export class PageContext implements Vocabulary {
  readonly problems: Problem[] = [];
  readonly choices: Choice[] = [];
  readonly includes: Include[] = [];
  readonly visits: Visit[] = [];
  readonly onces: string[] = [];
  readonly images: { path: string; at: number }[] = [];
  /** Every name that was looked up. The page must be read again if one of them comes to mean something else. */
  readonly lookups: [string, Target][] = [];
  puzzles = 0;
  item?: ChoiceItem;
  /** A choice has come earlier in this paragraph. */
  afterChoice = false;
  inLabel = false;
  /** How many `{if}`s are open, and whether they have been found not to pair up. */
  openIfs = 0;
  misshapen = false;
  readonly types: Vocabulary['types'];
  readonly nearestVariable: Vocabulary['nearestVariable'];
  private readonly counts: Partial<Record<Code, number>> = {};
  private directiveAt = 0;

  constructor(
    readonly passage: Passage,
    readonly file: string,
    readonly scope?: Scope,
    readonly id = '',
  ) {
    this.types = scope?.types;
    this.nearestVariable = scope?.nearestVariable ?? (() => undefined);
  }

  at(node: Node): number {
    return offsetWithComments(this.passage, node.at);
  }

  report(code: Code, message: string, node: Node): undefined {
    const count = this.counts[code] ?? 0;
    this.counts[code] = count + 1;
    if (count < LIMITS.findingsInFile) this.problems.push({ code, message, at: this.at(node) });
  }

  has(code: Code): boolean {
    return code in this.counts;
  }

  /** Where these characters stand, unescaped, in the source soon after the node starts, or -1. */
  locate(text: string, { at }: Node): number {
    const near = this.passage.text.slice(at, at + NEAR);
    const found = near.indexOf(text);
    return found < 0 || near[found - 1] === '\\' ? -1 : at + found;
  }

  find(name: string): Target {
    const target = (this.scope as Scope).names.find(name, this.file);
    this.lookups.push([name, target]);
    return target;
  }

  readonly visit = (name: string): string => {
    const { id } = this.find(name);
    this.visits.push({ target: id, at: this.directiveAt });
    return id;
  };

  /** Reads a directive, or reports why it cannot. */
  directive(node: Node): Directive | undefined {
    const source = node.value as string;
    if (!this.scope) {
      const message = `${quote(source)} stands before the first page, where nothing runs. Move it into a page, or write \\{ for a plain brace.`;
      return this.report('syntax', message, node);
    }
    this.directiveAt = this.at(node);
    const directive = readDirective(source, this);
    return directive instanceof Refusal ? this.report(directive.code, directive.message, node) : directive;
  }
}
