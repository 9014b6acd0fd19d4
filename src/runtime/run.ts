// The one meaning of a page. Play, the analysis and every output go through `runPage` and `takeChoice`.
import { type Expression, namesIn, type Value } from './expression.js';
import { isOverflow } from './operators.js';
import { BACK, footerOf, pageOf, type ProgramPage, type Rules } from './program.js';
import type { Cue, Mishap, Offer, Scene } from './scene.js';
import type { ChoiceStep, Effect, IfStep, PrintStep, SetStep, Step } from './steps.js';
import type { Values } from './values.js';

/** Told of each assignment that changes a value. */
export type OnChange<Page> = (name: string, cue: Cue<Page>) => void;

const NO_EFFECTS: readonly Effect[] = [];

/** What a page and a choice's effects both do. */
class Logic<Page extends ProgramPage> {
  mishap: Mishap<Page> | undefined = undefined;

  constructor(
    protected readonly values: Values,
    private readonly onChange?: OnChange<Page>,
  ) {}

  effects(steps: readonly Step[], owner: Page): void {
    for (const step of steps) {
      if (step.kind === 'set') this.set(step, owner);
      else if (step.kind === 'if') this.effects(step.branches[this.branch(step, owner)]?.steps ?? NO_EFFECTS, owner);
    }
  }

  protected set({ assignments, at }: SetStep, owner: Page): void {
    for (const { name, value } of assignments)
      if (this.values.assign(name, this.read(value, owner, at))) this.onChange?.(name, { owner, at });
  }

  protected branch({ branches }: IfStep, owner: Page): number {
    for (let i = 0; i < branches.length; i++) {
      const { test, at } = branches[i];
      if (!test || this.holds(test, owner, at)) return i;
    }
    return -1;
  }

  protected holds(test: Expression, owner: Page, at: number): boolean {
    return this.seen(this.read(test, owner, at), owner, at) === true;
  }

  protected read(expression: Expression, owner: Page, at: number): Value {
    const value = this.values.read(expression);
    this.noteFailure(owner, at);
    return value;
  }

  protected noteFailure(owner: Page, at: number): void {
    const { failure } = this.values;
    if (failure) this.mishap ??= { kind: failure, owner, at };
    this.values.failure = undefined;
  }

  /** For a value that the reader would meet. */
  protected seen(value: Value, owner: Page, at: number): Value {
    if (isOverflow(value)) this.mishap ??= { kind: 'overflow', owner, at };
    return value;
  }
}

class PageRun<Page extends ProgramPage> extends Logic<Page> {
  hasPuzzle = false;
  needsPuzzle = false;
  private hasText = false;
  private inFooter = false;
  private deferred: Effect[] | undefined = undefined;
  private readonly earlierRolls: number;

  constructor(
    private readonly rules: Rules<Page>,
    values: Values,
    private readonly scene: Scene<Page>,
    onChange?: OnChange<Page>,
  ) {
    super(values, onChange);
    this.earlierRolls = values.rolls.length;
  }

  all(): void {
    const { page, shown } = this.scene;
    this.steps(page.body.steps, page, shown);
    this.inFooter = true;
    const footer = footerOf(this.rules, page);
    if (footer) this.steps(footer.body.steps, footer, shown);
  }

  protected override read(expression: Expression, owner: Page, at: number): Value {
    const value = super.read(expression, owner, at);
    if (this.values.rolls.length > this.earlierRolls)
      this.scene.firstDraw ??= { owner, at, shown: this.scene.shown.length };
    return value;
  }

  private steps(steps: readonly Step[], owner: Page, shown: Scene['shown']): void {
    for (const step of steps) {
      if (this.scene.isStopped) return;
      this.step(step, owner, shown);
    }
  }

  private step(step: Step, owner: Page, shown: Scene['shown']): void {
    const { scene } = this;
    switch (step.kind) {
      case 'prose':
      case 'puzzle':
        this.hasPuzzle ||= step.kind === 'puzzle';
        return this.show(owner.firstPiece + step.piece, shown, !step.blank);
      case 'print':
        return this.print(step, owner, shown);
      case 'choice':
        this.offer(step, owner);
        return this.show(owner.firstPiece + step.index, shown, true);
      case 'goto':
        return this.goto(step, owner);
      case 'set':
        return step.deferred ? this.defer(step) : this.set(step, owner);
      case 'if': {
        if (step.deferred) return this.defer(step);
        const taken = this.branch(step, owner);
        scene.decisions.push(taken);
        return taken < 0 ? undefined : this.steps(step.branches[taken].steps, owner, shown);
      }
      case 'expect':
        if (step.isOwn && owner !== scene.page) return;
        if (!this.holds(step.test, owner, step.at))
          (scene.broken ??= []).push({ owner, at: step.at, step, values: [...this.values.current] });
        return;
      case 'menu':
        return this.steps(step.steps, owner, scene.shownInMenus);
      case 'item':
        return this.item(step.steps, owner, shown);
      case 'include': {
        const included = pageOf(this.rules, step.target);
        return this.steps(included.body.steps, included, shown);
      }
      case 'end':
        scene.ending = step.ending;
        scene.endingName = step.name;
        scene.endedAt = owner.firstPiece + step.piece;
        return this.stop();
      default:
        step satisfies never;
    }
  }

  private show(piece: number, shown: Scene['shown'], isText: boolean): void {
    shown.push(piece);
    this.hasText ||= isText && shown === this.scene.shown;
  }

  private print({ value: expression, isFlavour, piece, at }: PrintStep, owner: Page, shown: Scene['shown']): void {
    const { values } = this;
    const value = isFlavour ? values.readFlavour(expression) : this.read(expression, owner, at);
    this.noteFailure(owner, at);
    this.scene.decisions.push(this.seen(value, owner, at));
    this.show(owner.firstPiece + piece, shown, true);
    if (!isFlavour) return void shown.push(String(value));
    // Two pages read alike if their flavour is drawn from the same values.
    for (const name of namesIn(expression))
      for (const slot of values.slotsOf(name)) shown.push(String(values.current[slot]));
  }

  private offer(choice: ChoiceStep, owner: Page): void {
    const open = !choice.needs || this.holds(choice.needs, owner, choice.at);
    this.needsPuzzle ||= choice.needsPuzzle === true;
    this.scene.offers.push({ choice, owner, open, effects: NO_EFFECTS });
  }

  private goto(choice: ChoiceStep, owner: Page): void {
    const { scene } = this;
    const isIgnored = this.inFooter && choice.target === scene.page.id;
    scene.decisions.push(!isIgnored);
    if (isIgnored) return;
    this.stop();
    this.offer(choice, owner);
    scene.shown.push(owner.firstPiece + choice.index);
    scene.isSilent = !this.hasText;
  }

  private stop(): void {
    this.scene.isStopped = true;
    this.scene.offers = [];
  }

  private defer(effect: Effect): void {
    this.deferred?.push(effect);
  }

  private item(steps: readonly Step[], owner: Page, shown: Scene['shown']): void {
    // An item inside an item is about the same one choice.
    if (this.deferred) return this.steps(steps, owner, shown);
    const { offers } = this.scene;
    const first = offers.length;
    this.deferred = [];
    this.steps(steps, owner, shown);
    for (let i = first; i < offers.length; i++) offers[i].effects = this.deferred;
    this.deferred = undefined;
  }
}

/** Runs a page from top to bottom, changing `values` as it goes. */
export function runPage<Page extends ProgramPage>(
  rules: Rules<Page>,
  page: Page,
  values: Values,
  onChange?: OnChange<Page>,
): Scene<Page> {
  const scene: Scene<Page> = {
    page,
    ending: undefined,
    endingName: undefined,
    endedAt: -1,
    isStopped: false,
    isSilent: false,
    offers: [],
    decisions: [],
    shown: [],
    shownInMenus: [],
    firstDraw: undefined,
    mishap: undefined,
    broken: undefined,
  };
  values.page = page;
  const run = new PageRun(rules, values, scene, onChange);
  run.all();
  scene.mishap = run.mishap;
  // A puzzle that an `{if}` hides cannot be solved.
  if (run.needsPuzzle && !run.hasPuzzle) for (const offer of scene.offers) offer.open &&= !offer.choice.needsPuzzle;
  return scene;
}

/** Takes an open choice, changing the `values` that the page left, and gives the id of the next page. */
export function takeChoice<Page extends ProgramPage>(
  rules: Rules<Page>,
  { page, isSilent }: Scene<Page>,
  { choice, owner, effects }: Offer<Page>,
  values: Values,
): string | Mishap<Page> {
  values.page = page;
  if (effects.length) {
    const logic = new Logic<Page>(values);
    logic.effects(effects, owner);
    if (logic.mishap) return logic.mishap;
  }
  const text = choice.via === undefined ? choice.target : (values.get(choice.via) as string);
  const target = choice.via === undefined || choice.via === BACK ? text : rules.destinations.get(text);
  if (page.visited) values.assign(page.visited, true);
  if (page.visits) values.assign(page.visits, (values.get(page.visits) as number) + 1);
  if (!page.returns && !isSilent && rules.slots.has(BACK)) values.assign(BACK, page.id);
  return target ?? { kind: 'missing-page', owner, at: choice.at, text };
}
