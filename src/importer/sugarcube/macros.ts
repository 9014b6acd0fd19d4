// What SugarCube's macros do.
import { drawnOnce, linkTo, type Option, options, printed, tickBox, timed } from '../markup/common.js';
import { styled } from '../markup/scanner.js';
import { effectsOf, fromTwineScript } from '../markup/statements.js';
import { anyOf, argsOf, call, type Term, textOf, UNKNOWN, value } from '../terms.js';
import { BREAK, click, effectsIn, left, type Node, set, text } from '../tree.js';
import { type Argument, argumentsIn, expression, type Surroundings } from './links.js';

export interface Tag {
  readonly name: string;
  readonly code: string;
  readonly source: string;
}

/** A macro's own tag, or one that divides it, with what follows that. */
export interface Clause extends Tag {
  readonly body: Node[];
}

export const DIVIDERS = new Map([
  ['if', /^else(if)?$/],
  ['switch', /^(case|default)$/],
  ['timed', /^next$/],
  ['cycle', /^option(sfrom)?$/],
  ['listbox', /^option(sfrom)?$/],
]);
const SELECTED = /\sselected\s*$/;
const SOUND =
  /^(audio|cacheaudio|createaudiogroup|createplaylist|masteraudio|playlist|track|waitforaudio|remove(audiogroup|playlist))$/;

/** The variable that an input sets, which is named in quotes. */
function receiver(arg?: Argument): string | undefined {
  const term = expression(textOf(arg?.term) ?? '');
  return term.op === 'variable' ? term.name : undefined;
}

/** A tick box or a radio button, with the words that follow it. */
export function switchOf({ name, code, source }: Tag, words: string, around: Surroundings): Node[] {
  const args = argumentsIn(code, around);
  const bound = receiver(args.at(0));
  const [, first = UNKNOWN, second = UNKNOWN] = args.map(({ term }) => term);
  const has = (word: string): boolean => args.slice(2).some(({ term }) => textOf(term) === word);
  const label = around.parse(words.trim());
  if (!bound) return [left('macro', source), ...label];
  if (name === 'checkbox') {
    const start = has('autocheck') ? [] : [set(bound, has('checked') ? second : first, source)];
    return [...start, ...tickBox(bound, [first, second], label, source)];
  }
  const link = click(label.length ? label : printed(first, source, around.parse), [
    set(bound, first, source),
    left('options', source),
  ]);
  return [...(has('checked') ? [set(bound, first, source)] : []), link];
}

function input({ name, source }: Tag, args: Argument[]): Node[] | undefined {
  const bound = receiver(args.at(0));
  const [, first = UNKNOWN, second = UNKNOWN] = args.map(({ term }) => term);
  if (!bound) return undefined;
  if (name === 'numberbox') return [set(bound, first, source), left('macro', source)];
  if (name !== 'textbox' && name !== 'textarea') return undefined;
  const ask: Node = { kind: 'ask', name: bound, prompt: '', start: textOf(first) };
  const leadsOn = second !== UNKNOWN && textOf(second) !== 'autofocus';
  return leadsOn ? [ask, BREAK, linkTo([text('Continue')], second, source), BREAK] : [ask];
}

/** A macro with no closing tag. */
export function command(tag: Tag, around: Surroundings): Node[] {
  const { name, code, source } = tag;
  if (/^(set|run|remember)$/.test(name)) return effectsOf(fromTwineScript(code), source);
  if (/^(print|=|-)$/.test(name)) return printed(expression(code), source, around.parse);
  if (name === 'unset') return (code.match(/[$_][\w$]+/g) ?? []).map((each) => set(each, call('unset'), source));
  const args = argumentsIn(code, around);
  const [first, second] = [args.at(0), args.at(1)];
  const to = first?.term ?? UNKNOWN;
  const label = (arg: Argument): Node[] => arg.link?.label ?? printed(arg.term, source, around.parse);
  if (name === 'goto') return [{ kind: 'goto', to, source, late: true }];
  if (name === 'include' || name === 'display') return [{ kind: 'include', to, source }];
  if (name === 'back' || name === 'return') {
    const words = first ? label(first) : [text(name === 'back' ? 'Back' : 'Return')];
    return [linkTo(words, first?.link?.to ?? second?.term ?? call('previous'), source)];
  }
  if (name === 'choice' && first) return [linkTo(label(second ?? first), to, source, first.link?.effects)];
  if (name === 'actions')
    return args.flatMap((arg) => [BREAK, click(label(arg), [{ kind: 'goto', to: arg.term, source }], true)]);
  if (
    name === 'cacheaudio' ||
    (name === 'audio' && args.some(({ term }) => /^(play|fadein)$/.test(textOf(term) ?? '')))
  ) {
    const defined = name === 'cacheaudio';
    return [
      { kind: 'sound', name: textOf(to) ?? '', file: defined ? textOf(second?.term) : undefined, defined, source },
    ];
  }
  if (SOUND.test(name)) return [left('sound', source)];
  if (/^(add|remove|toggle)class$/.test(name)) return styled(undefined, [], around.setting);
  if (around.setting.widgets.has(name) && !args.length)
    return [{ kind: 'include', to: value(`${name} widget`), source }];
  return input(tag, args) ?? [left('macro', source)];
}

function cases([head, ...clauses]: Clause[], around: Surroundings): Node[] {
  return drawnOnce(expression(head.code), head.source, (subject) => {
    const branches = clauses.map(({ name, code, source, body }) => {
      const tests = argumentsIn(code, around).map(({ term }) => call('==', subject, term));
      return { test: name === 'case' ? anyOf(tests) : undefined, body, source: `${head.source}${source}` };
    });
    return [{ kind: 'if', branches }];
  });
}

function optionsIn({ name, code, source }: Clause, around: Surroundings): Option[] {
  const option = (label: Term, value = label): Option => ({ label: printed(label, source, around.parse), value });
  const list = name === 'optionsfrom' ? expression(code) : undefined;
  if (list) return list.op === 'list' ? argsOf(list).map((each) => option(each)) : [];
  const [label, given] = argumentsIn(code.replace(SELECTED, ''), around).map(({ term }) => term);
  return label ? [{ ...option(label, given), isFirst: SELECTED.test(code) }] : [];
}

/** A macro with a closing tag. `whole` is all of its source. */
export function container(clauses: Clause[], whole: string, around: Surroundings): Node[] {
  const [{ name, code, source, body }, ...rest] = clauses;
  if (name === 'if') {
    const testOf = (each: Clause): Term | undefined =>
      each.code.trim() ? expression(each.code.replace(/^\s*if\b/, '')) : undefined;
    return [{ kind: 'if', branches: clauses.map((each) => ({ ...each, test: testOf(each) })) }];
  }
  if (name === 'switch') return cases(clauses, around);
  if (/^(nobr|capture|done|do)$/.test(name)) return body;
  if (/^silent(ly)?$/.test(name)) return effectsIn(body);
  if (/^(timed|repeat|type)$/.test(name)) return clauses.flatMap((each) => timed(each.body, each.source));
  if (/^(replace|append|prepend)$/.test(name)) return [left('moved', source), ...body];
  if (name === 'for') return [left('loop', whole)];
  if (SOUND.test(name)) return [left('sound', whole)];
  const [first, second] = argumentsIn(code, around) as (Argument | undefined)[];
  if (name === 'widget') {
    const widget = textOf(first?.term) ?? '';
    if (!around.setting.widgets.has(widget)) return [left('loop', whole)];
    around.setting.widgets.set(widget, body);
    return [];
  }
  if (name === 'cycle' || name === 'listbox')
    return options(
      receiver(first),
      rest.flatMap((each) => optionsIn(each, around)),
      source,
    );
  if (!first || !/^(link|button|click|link(append|prepend|replace))$/.test(name))
    return [left('macro', source), ...body];
  const label = first.link?.label ?? printed(first.term, source, around.parse);
  if (/^link./.test(name)) return [click(label, body, true)];
  const to = first.link ? first.link.to : /^(class|id)$/.test(textOf(second?.term) ?? '') ? undefined : second?.term;
  const effects = [...(first.link?.effects ?? []), ...body];
  return [to ? linkTo(label, to, source, effects) : click(label, effects)];
}
