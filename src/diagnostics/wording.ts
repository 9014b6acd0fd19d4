/** Groups digits without `Intl`, which is slow to start and differs between machines. */
export function grouped(number: number): string {
  return Math.abs(number) < 1000 ? String(number) : String(number).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function count(number: number, one: string, many = `${one}s`): string {
  return `${grouped(number)} ${number === 1 ? one : many}`;
}

/** The start of a text and an ellipsis. The cut never falls inside a character. */
export const cutShort = (text: string, length: number): string =>
  `${text.slice(0, length).replace(/[\ud800-\udbff ]$/, '')}…`;

/** An author's words in a message, cut short if they are long. */
export function quote(text: string): string {
  return `"${text.length > 60 ? cutShort(text, 57) : text}"`;
}

export function listed(items: readonly string[], joiner = 'and'): string {
  return items.length > 1 ? `${items.slice(0, -1).join(', ')} ${joiner} ${items.at(-1)}` : items.join('');
}

// eslint-disable-next-line no-control-regex
const CONTROLS = /[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/** Shows control characters instead of letting a terminal obey them. Tabs and line ends stay. */
export function visible(text: string): string {
  return text.replace(CONTROLS, (control) => {
    const code = control.charCodeAt(0);
    return code < 0x20 ? String.fromCharCode(0x2400 + code) : `<U+${code.toString(16).toUpperCase().padStart(4, '0')}>`;
  });
}

/** A chance as a percentage that never rounds to nothing or to certainty. */
export function percent(chance: number): string {
  if (chance > 0 && chance < 0.001) return '<0.1%';
  return chance < 1 && chance > 0.999 ? '>99.9%' : `${Number((chance * 100).toFixed(1))}%`;
}
