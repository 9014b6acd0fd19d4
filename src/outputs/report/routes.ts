import type { RouteStep } from '../../diagnostics/finding.js';
import { count, grouped } from '../../diagnostics/wording.js';
import type { Position } from '../../story/position.js';
import { render } from '../templates.js';
import type { Subject } from './subject.js';

/** A longer route shows only its two ends. */
const MOST_STEPS = 24;
const AT_EACH_END = 5;

/** A step as HTML: a link to the very variant that the route meets, and the words of the choice taken there. */
interface StepView {
  readonly link: string;
  readonly choice?: number;
  readonly label?: string;
}

export function stepAt({ refer, replay }: Subject, position: Position, choice?: number): StepView {
  const link = refer.link(position.page, position);
  if (!choice) return { link };
  const words = replay.labelAt(position, choice).trim();
  return { link, choice, label: words ? refer.words(words) : `Choice ${grouped(choice)}` };
}

/** A route as a list of steps, folded away unless it is `open`. */
export function routeHtml(subject: Subject, route: readonly RouteStep[] | undefined, open = false): string {
  if (!route) return '';
  const positions = subject.replay.positionsOn(route);
  const steps = (from: number, to: number): StepView[] =>
    route.slice(from, to).map(({ choice }, i) => stepAt(subject, positions[from + i], choice));
  const skipped = route.length > MOST_STEPS ? route.length - 2 * AT_EACH_END : 0;
  return render('report/route', {
    open,
    summary: route.length > 1 ? `Route: ${count(route.length - 1, 'choice')}` : 'Route: the first page',
    head: steps(0, skipped ? AT_EACH_END : route.length),
    gap: skipped && count(skipped, 'more step'),
    resume: route.length - AT_EACH_END + 1,
    tail: skipped ? steps(route.length - AT_EACH_END, route.length) : [],
  });
}
