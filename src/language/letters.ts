import { once } from '../once.js';

/** Dashes and curly quotes are neither letters nor digits. */
const MAY_BE_A_LETTER = /[^\0-\x7f\u2010-\u2027]/;
const IN_ASCII: Record<string, string> = { L: 'A-Za-z', M: '', N: '0-9' };

/** Gives the form of a pattern that suits a text. */
export type Lettered = (text: string) => RegExp;

/**
 * For a pattern with `\p{L}`, `\p{M}` or `\p{N}` between square brackets. Compiling those takes about 2 ms a pattern,
 * which a short run would feel, so a text that cannot tell the difference gets their ASCII parts.
 */
export function lettered(source: string, flags = 'u'): Lettered {
  const inAscii = (): string => source.replace(/\\p\{([LMN])\}/g, (_, name: string) => IN_ASCII[name]);
  const narrow = once(() => new RegExp(inAscii(), flags));
  const whole = once(() => new RegExp(source, flags));
  return (text) => (MAY_BE_A_LETTER.test(text) ? whole() : narrow());
}
