import type { Expression } from '../runtime/expression.js';
import { type Choice, type Element, type End, type Include, isProse, type Part, type SetPart } from './parts.js';

/** Stands for a run of prose. A blank one is only spaces, which no author would miss. */
interface ProseStep {
  readonly kind: 'prose';
  readonly piece: number;
  readonly blank: boolean;
  readonly at: number;
}

interface PrintStep {
  readonly kind: 'print';
  readonly piece: number;
  readonly value: Expression;
  readonly at: number;
}

interface StepBranch {
  readonly test?: Expression;
  readonly steps: readonly Step[];
  readonly at: number;
}

/** A page's logic, without its wording. An `item` holds one choice and the sets that wait for it. */
export type Step =
  | ProseStep
  | PrintStep
  | Choice
  | SetPart
  | End
  | Include
  | { readonly kind: 'if'; readonly branches: readonly StepBranch[] }
  | { readonly kind: 'menu' | 'item'; readonly steps: readonly Step[] };

/** A page named by `visited("…")`. */
export interface Visit {
  readonly target: string;
  readonly at: number;
}

/** What follows a page's heading. It depends on nothing around it, so watch mode can keep it between saves. */
export interface Body {
  readonly content: readonly Part[];
  readonly steps: readonly Step[];
  readonly choices: readonly Choice[];
  readonly includes: readonly Include[];
  readonly visits: readonly Visit[];
  /** The names of the variables behind its `{once}` guards. */
  readonly onces: readonly string[];
  /** How many pieces it can show. Its choices are the first, and then come its prose and printed values. */
  readonly pieces: number;
  readonly puzzles: number;
  /** Bytes of source. */
  readonly size: number;
}

type BodyFacts = Pick<Body, 'choices' | 'size'> & Partial<Pick<Body, 'includes' | 'visits' | 'onces' | 'puzzles'>>;

const NONE: readonly never[] = [];

function holdsChoice(part: Part): boolean {
  if (typeof part === 'string') return false;
  return part.kind === 'choice' || (part.kind === 'element' && part.role !== 'list' && part.children.some(holdsChoice));
}

function waitsForChoice(step: Step): boolean {
  if (step.kind === 'if') return step.branches.some(({ steps }) => steps.some(waitsForChoice));
  return step.kind === 'set' && step.deferred;
}

const isBareChoice = (part: Part): part is Choice =>
  typeof part !== 'string' && part.kind === 'choice' && typeof part.label === 'string';

const isShown = ({ kind }: Step): boolean => kind === 'prose' || kind === 'print' || kind === 'choice';

function hasWords(part: Part): boolean {
  if (typeof part === 'string') return part.trim() !== '';
  return part.kind === 'if'
    ? part.branches.some(({ content }) => content.some(hasWords))
    : part.kind !== 'set' && part.kind !== 'end';
}

class StepMaker {
  private amongWords = true;
  private at = 0;
  constructor(public pieces: number) {}

  stepsOf(parts: readonly Part[], quiet = false): Step[] {
    const steps: Step[] = [];
    for (const part of parts) this.add(part, steps, quiet);
    return steps.slice();
  }

  /** `quiet` prose is shown exactly when its choice is, and so needs no step of its own. */
  private add(part: Part, steps: Step[], quiet: boolean): void {
    if (typeof part !== 'string' && 'at' in part) this.at = part.at;
    if (isProse(part) || part.kind === 'puzzle') {
      const blank = typeof part === 'string' && !part.trim();
      if (!quiet && !blank && steps.at(-1)?.kind !== 'prose') steps.push(this.prose(false));
    } else if (part.kind === 'element') {
      this.addElement(part, steps, quiet);
    } else if (part.kind === 'if') {
      const branches = part.branches.map(({ test, content, at }) => {
        this.at = at;
        const steps = this.stepsOf(content);
        // Among words, even a space that only this branch shows makes the page another.
        const showsOnlySpaces =
          this.amongWords && content.some((each) => typeof each === 'string') && !steps.some(isShown);
        return { test, at, steps: showsOnlySpaces ? [this.prose(true), ...steps] : steps };
      });
      steps.push({ kind: 'if', branches });
    } else if (part.kind === 'print') {
      steps.push({ ...part, piece: this.pieces++ });
    } else {
      steps.push(part);
      if (part.kind === 'choice') this.add(part.label, steps, true);
    }
  }

  private addElement({ role, children }: Element, steps: Step[], quiet: boolean): void {
    if (role === 'menu') {
      // Bare choices are their own steps, and a numbered page may have millions.
      steps.push({ kind: 'menu', steps: children.every(isBareChoice) ? children : this.stepsOf(children) });
    } else if (role === 'item') {
      const inner = this.stepsOf(children, children.some(holdsChoice));
      if (inner.some(waitsForChoice)) steps.push({ kind: 'item', steps: inner });
      else for (const step of inner) steps.push(step);
    } else {
      this.amongWords = role !== 'paragraph' || children.some(hasWords);
      for (const child of children) this.add(child, steps, quiet);
      this.amongWords = true;
    }
  }

  private prose(blank: boolean): ProseStep {
    return { kind: 'prose', piece: this.pieces++, blank, at: this.at };
  }
}

export function makeBody(content: readonly Part[], facts: BodyFacts): Body {
  const { choices, size, includes = NONE, visits = NONE, onces = NONE, puzzles = 0 } = facts;
  const maker = new StepMaker(choices.length);
  const steps = maker.stepsOf(content);
  return { content, steps, choices, includes, visits, onces, puzzles, pieces: maker.pieces, size };
}

export const EMPTY_BODY: Body = makeBody([], { choices: [], size: 0 });

/** Calls `visit` for each step, nested ones too, in source order. */
export function eachStep(steps: readonly Step[], visit: (step: Step) => void): void {
  for (const step of steps) {
    visit(step);
    if (step.kind === 'if') for (const branch of step.branches) eachStep(branch.steps, visit);
    else if (step.kind === 'menu' || step.kind === 'item') eachStep(step.steps, visit);
  }
}
