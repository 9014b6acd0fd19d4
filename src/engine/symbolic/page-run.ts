// A page, run once for every state. It mirrors `PageRun` in runtime/run.ts.
import { ALL, type Diagram, NONE } from '../../graph/diagram-table.js';
import { type Expression, operandsOf } from '../../runtime/expression.js';
import type { ChoiceStep, Effect, EndStep, PrintStep, Step } from '../../runtime/steps.js';
import { footerOf, type Page, pageOf } from '../../story/story.js';
import { isEventful } from '../reads.js';
import { type Event, Logic } from './logic.js';

export interface Offering {
  readonly choice: ChoiceStep;
  readonly owner: Page;
  shown: Diagram;
  open: Diagram;
  readonly effects: readonly { readonly effect: Effect; readonly when: Diagram }[];
}

export class PageRun extends Logic {
  readonly offers: Offering[] = [];
  readonly pieces: { readonly piece: number; readonly when: Diagram }[] = [];
  readonly endings: { readonly step: EndStep; readonly when: Diagram }[] = [];
  readonly broken: Event[] = [];
  silent = NONE;
  private hasText = NONE;
  private hasPuzzle = NONE;
  private inFooter = false;
  private inMenu = false;
  private deferred: Offering['effects'][number][] | undefined = undefined;

  run(): this {
    const { page, diagrams } = this;
    this.steps(page.body.steps, page);
    this.inFooter = true;
    const footer = footerOf(this.encoding.story, page);
    if (footer) this.steps(footer.body.steps, footer);
    for (const offer of this.offers) {
      // Whatever stops the page takes away the choices before it.
      if (offer.choice.kind === 'choice') offer.shown = diagrams.and(offer.shown, this.active);
      if (offer.choice.needsPuzzle) offer.open = diagrams.and(offer.open, this.hasPuzzle);
      offer.open = diagrams.keep(diagrams.and(offer.open, diagrams.keep(offer.shown)));
    }
    diagrams.keep(this.silent);
    return this;
  }

  private steps(steps: readonly Step[], owner: Page): void {
    for (const step of steps) if (this.active) this.step(step, owner);
  }

  private step(step: Step, owner: Page): void {
    const { diagrams } = this;
    diagrams.work.spend(20);
    switch (step.kind) {
      case 'prose':
      case 'puzzle':
        if (step.kind === 'puzzle') this.hasPuzzle = diagrams.or(this.hasPuzzle, this.active);
        return this.show(owner.firstPiece + step.piece, !step.blank);
      case 'print':
        return this.print(step, owner);
      case 'choice':
        this.offer(step, owner, this.deferred);
        return this.show(owner.firstPiece + step.index, true);
      case 'goto':
        return this.goto(step, owner);
      case 'set':
      case 'if':
        if (step.deferred) return void this.deferred?.push({ effect: step, when: this.active });
        return step.kind === 'set'
          ? this.set(step, owner)
          : this.branch(step, owner, (each) => this.steps(each, owner));
      case 'expect': {
        if (step.isOwn && owner !== this.page) return;
        const holds = this.holds(step.test, { owner, at: step.at });
        return void this.broken.push({ owner, at: step.at, when: diagrams.keep(diagrams.without(this.active, holds)) });
      }
      case 'menu': {
        const { inMenu } = this;
        this.inMenu = true;
        this.steps(step.steps, owner);
        return void (this.inMenu = inMenu);
      }
      case 'item': {
        const { deferred } = this;
        this.deferred ??= [];
        this.steps(step.steps, owner);
        return void (this.deferred = deferred);
      }
      case 'include': {
        const included = pageOf(this.encoding.story, step.target);
        return this.steps(included.body.steps, included);
      }
      case 'end':
        this.endings.push({ step, when: this.active });
        return this.stop(owner.firstPiece + step.piece);
    }
  }

  private show(piece: number, isText: boolean): void {
    this.pieces.push({ piece, when: this.diagrams.keep(this.active) });
    if (isText && !this.inMenu && this.page.mayGoto) this.hasText = this.diagrams.or(this.hasText, this.active);
  }

  private stop(piece: number): void {
    this.show(piece, false);
    this.active = NONE;
  }

  /** What is printed decides nothing, so it is worked out only if that could fail. */
  private print({ value, piece, at }: PrintStep, owner: Page): void {
    if (this.luck === 'any' && (isEventful(value) || !(this.bound(value) < Number.MAX_SAFE_INTEGER)))
      this.seen(this.read(value, { owner, at }, 'lowest'), { owner, at });
    this.show(owner.firstPiece + piece, true);
  }

  /** No number within an expression without draws is further than this from zero. */
  private bound(expression: Expression): number {
    const size = (value: unknown): number => (typeof value === 'number' ? Math.abs(value) : 0);
    if (expression.kind === 'literal') return size(expression.value);
    if (expression.kind === 'count') return this.slotsOf(expression.name).length;
    if (expression.kind === 'variable') {
      const values = [...this.get(this.slotsOf(expression.name)[0]).keys()];
      this.diagrams.work.spend(values.length >> 2);
      return values.reduce((most: number, value) => Math.max(most, size(value)), 0);
    }
    const multiplies = expression.kind === 'chain' && expression.rest.some(({ operator }) => operator === '*');
    const bounds = operandsOf(expression).map((operand) => this.bound(operand) + 1);
    return bounds.reduce((all, each) => (multiplies ? all * each : all + each), 1);
  }

  private offer(choice: ChoiceStep, owner: Page, effects: Offering['effects'] = []): void {
    const open = choice.needs ? this.holds(choice.needs, { owner, at: choice.at }) : ALL;
    this.offers.push({ choice, owner, shown: this.active, open, effects });
  }

  private goto(choice: ChoiceStep, owner: Page): void {
    const { diagrams } = this;
    if (this.inFooter && choice.target === this.page.id) return;
    this.offer(choice, owner);
    this.silent = diagrams.or(this.silent, diagrams.without(this.active, this.hasText));
    this.stop(owner.firstPiece + choice.index);
  }
}
