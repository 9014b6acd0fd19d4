// What Harlowe's macros do. A changer acts on the hook that follows it, and a command stands alone.
import { linkTo, options, printed, tickBox, timed } from '../markup/common.js';
import { type Setting, styled } from '../markup/scanner.js';
import { call, type Term, textOf, UNKNOWN, value } from '../terms.js';
import { assignments, BREAK, click, goto, left, type Node, set, type Style, text, when, wordsOf } from '../tree.js';
import { type Argument, argumentsIn } from './expression.js';
import { macroValue, STYLING } from './values.js';

export interface Macro {
  /** Plain, as in `linkgoto`. */
  readonly name: string;
  readonly args: readonly Argument[];
  readonly source: string;
}

export interface Surroundings {
  readonly setting: Setting;
  readonly parse: (text: string) => Node[];
  /** What each named hook holds, as far as the passage has been read. */
  readonly hooks: Map<string, Node[]>;
  /** Stands for a hidden hook, which may come later in the passage. */
  readonly shown: (hook: string, source: string) => Node;
}

const TEXT_STYLES = new Map<string, Style>([
  ['bold', 'strong'],
  ['italic', 'emphasis'],
  ['strike', 'strike'],
]);
const LINK = /^link(replace|reveal|append|repeat|rerun)?$/;
const CLICK = /^(click|mouseover|mouseout)(replace|append|prepend|rerun)?$/;
const OTHER_CHANGERS =
  /^(if|unless|else|elseif|event|live|after|more|for|loop|hidden|hook|replace|append|prepend|link\w+goto)$/;

export const isChanger = ({ name }: Macro): boolean =>
  [STYLING, LINK, CLICK, OTHER_CHANGERS].some((pattern) => pattern.test(name));

const termAt = ({ args }: Macro, i: number): Term => args.at(i)?.term ?? UNKNOWN;
const hookName = (arg?: Argument): string | undefined => /^\?(\S+)$/.exec(arg?.source ?? '')?.[1].toLowerCase();

/** The words to click: a text, or what a named hook holds. */
function labelOf(macro: Macro, { parse, hooks }: Surroundings): Node[] {
  const hook = hookName(macro.args.at(0));
  if (hook === undefined) return printed(termAt(macro, 0), macro.source, parse);
  const words = wordsOf(hooks.get(hook) ?? []);
  return [text(words || (/^(page|passage)$/.test(hook) ? 'Continue' : hook))];
}

/** A link that belongs on the words that its macro names. */
function enchanting(macro: Macro, link: Node): Node {
  const hook = hookName(macro.args.at(0));
  const on = hook === undefined ? textOf(termAt(macro, 0)) : `?${hook}`;
  return link.kind === 'click' && on && !macro.name.startsWith('link') ? { ...link, on } : link;
}

/** `whole` is the source of the macro with its hook. */
export function changed(macro: Macro, body: Node[], whole: string, around: Surroundings): Node[] {
  const { name, source } = macro;
  if (STYLING.test(name))
    return styled(
      name === 'textstyle' ? TEXT_STYLES.get(textOf(termAt(macro, 0)) ?? '') : undefined,
      body,
      around.setting,
    );
  if (LINK.test(name) || CLICK.test(name))
    return [enchanting(macro, click(labelOf(macro, around), body, !/repeat|rerun/.test(name)))];
  if (name === 'linkrevealgoto') return [linkTo(labelOf(macro, around), termAt(macro, -1), source, body)];
  if (name === 'live' || name === 'after') return timed(body, source);
  if (name === 'more') return [click([text('Continue')], body)];
  if (name === 'for' || name === 'loop') return [left('loop', whole)];
  if (name === 'hook') return body;
  if (name === 'attached') {
    const attached = call('attached', termAt(macro, 0));
    return [{ kind: 'print', value: attached, source }, when(attached, body, [], source)];
  }
  return [left(/^(replace|append|prepend)$/.test(name) ? 'moved' : 'macro', source), ...body];
}

function assignment({ target, term, source: written }: Argument, { name, source: whole, args }: Macro): Node[] {
  const source = args.length > 1 ? `(${name}: ${written})` : whole;
  if (target?.op !== 'variable') return [left(target ? 'value' : 'broken', source)];
  const asked = /\(prompt:([^]*)\)/i.exec(written)?.[1];
  if (asked === undefined) return assignments(target.name, term, source);
  const [prompt = '', start] = argumentsIn(asked).map(({ term }) => textOf(term));
  return [{ kind: 'ask', name: target.name, prompt, start }];
}

const emptied = (term: Term, source: string): Node[] =>
  term.op === 'variable' ? [set(term.name, call('unset'), source)] : [];

/** The macros that bind a variable to something that the reader works. */
function control({ name, args, source }: Macro, { parse }: Surroundings): Node[] | undefined {
  const target = args.at(0)?.target;
  const bound = target?.op === 'variable' ? target.name : undefined;
  const terms = args.slice(target ? 1 : 0).map(({ term }) => term);
  const all = (): { label: Node[]; value: Term }[] =>
    terms.map((value) => ({ label: printed(value, source, parse), value }));
  if (/^(cyclinglink|seqlink|dropdown)$/.test(name)) return options(bound, all(), source);
  if (bound && name === 'dialog')
    return [
      {
        kind: 'aside',
        body: [
          ...(all().at(0)?.label ?? []),
          BREAK,
          ...options(bound, all().slice(1), source).filter(({ kind }) => kind !== 'print'),
        ],
      },
    ];
  if (bound && name === 'checkbox')
    return tickBox(bound, [value(false), value(true)], all().at(0)?.label ?? [], source);
  if (!bound || !/^input(box)?$/.test(name)) return undefined;
  return [
    { kind: 'ask', name: bound, prompt: '', start: terms.map(textOf).find((each) => each && !/^=*X+=*$/i.test(each)) },
  ];
}

export function command(macro: Macro, around: Surroundings): Node[] {
  const { name, args, source } = macro;
  const label = (): Node[] => labelOf(macro, around);
  const shown = (): Node[] => args.flatMap((arg) => hookName(arg) ?? []).map((hook) => around.shown(hook, source));
  if (name === 'set' || name === 'put') return args.flatMap((arg) => assignment(arg, macro));
  if (name === 'move') return args.flatMap((arg) => [...assignment(arg, macro), ...emptied(arg.term, source)]);
  if (name === 'print') return printed(termAt(macro, 0), source, around.parse);
  if (name === 'display') return [{ kind: 'include', to: termAt(macro, 0), source }];
  if (name === 'goto' || name === 'redirect') return [goto(termAt(macro, 0), source)];
  if (name === 'undo') return [goto(call('previous'), source)];
  if (/^(link|click|mouseover|mouseout)goto$/.test(name))
    return [enchanting(macro, linkTo(label(), termAt(macro, -1), source))];
  if (/^(link|click)undo$/.test(name)) return [enchanting(macro, linkTo(label(), call('previous'), source))];
  if (name === 'show') return shown();
  if (name === 'linkshow') return [click(label(), shown(), true)];
  if (name === 'restart' || name === 'reload') return [left('restart', source)];
  if (name === 'alert' || (name === 'dialog' && !args.at(0)?.target)) return [{ kind: 'aside', body: label() }];
  if (/^(gotourl|openurl)$/.test(name) && /^https?:\S+$/.test(textOf(termAt(macro, 0)) ?? ''))
    return [linkTo([text(textOf(termAt(macro, 0))!)], termAt(macro, 0), source)];
  if (name === 'stop') return [];
  if (/^(enchant|change|animate)$/.test(name) || STYLING.test(name)) return styled(undefined, [], around.setting);
  if (/^(track|masteraudio|playlist|newtrack|newplaylist|group)$/.test(name)) return [left('sound', source)];
  if (isChanger(macro)) return [left('broken', source)];
  const term = macroValue(
    name,
    args.map(({ term }) => term),
  );
  return control(macro, around) ?? (term === UNKNOWN ? [left('macro', source)] : printed(term, source, around.parse));
}
