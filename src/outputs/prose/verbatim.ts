// Plain text as HTML, with every character and line break kept. The markup lets a narrow screen reflow only those
// breaks that wrap a long line.
import { escapeText } from '../escape.js';
import { columnsOf, diagramIn, isVerse, isWrap, widthOf, wrapWidth } from './line-shapes.js';

/** A wider diagram may not fit a phone even in its smallest type, and must then scroll by keyboard too. */
const ALWAYS_FITS = 40;

function proseHtml(lines: readonly string[]): string {
  if (lines.length === 1) return `<p>${escapeText(lines[0])}</p>`;
  const columns = lines.map(columnsOf);
  const width = wrapWidth(lines, columns);
  let html = '';
  let wraps = false;
  for (let i = 0; i < lines.length; i++) {
    const line = escapeText(lines[i]);
    if (width && i && isWrap(lines[i - 1], columns[i - 1], lines[i], width)) {
      // The indent goes with the break, so that the two become one space.
      const words = line.trimStart();
      html += `<span>\n${line.slice(0, line.length - words.length)}</span>${words}`;
      wraps = true;
    } else {
      html += i ? `\n${line}` : line;
    }
  }
  if (!wraps) return `<p${isVerse(lines) ? ' class="verse"' : ''}>${html}</p>`;
  const name = width > 80 ? 'wrap-wide' : `wrap-${Math.max(60, Math.ceil(width / 10) * 10)}`;
  return `<p class="${name}">${html}</p>`;
}

function diagramHtml(text: string): string {
  const columns = widthOf(text);
  const focus = columns > ALWAYS_FITS ? ' tabindex="0"' : '';
  return `<p class="diagram" dir="ltr" style="--columns: ${columns}"${focus}>${escapeText(text)}</p>`;
}

const GAP = /\n[ \t]*\n(?<!\n[ \t]*\n[ \t]*\n)/y;

/** Blocks and, between them, the blank line that parts them. Further blank lines stay at the top of the block below. */
function blocksAndGaps(text: string): string[] {
  const pieces: string[] = [];
  let from = 0;
  // Looking only at line ends is several times quicker than a search with the pattern.
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', Math.max(from, at + 1))) {
    GAP.lastIndex = at;
    if (!GAP.test(text)) continue;
    pieces.push(text.slice(from, at), text.slice(at, GAP.lastIndex));
    from = GAP.lastIndex;
  }
  pieces.push(text.slice(from));
  return pieces;
}

/** `attributes` go on the element that holds it all. */
export function verbatimHtml(text: string, attributes = ''): string {
  if (!text.trim()) return '';
  const body = text.endsWith('\n') ? text.slice(0, -1) : text;
  const pieces = blocksAndGaps(body);
  let html = '';
  let drawing = '';
  function add(made: string): void {
    html += drawing ? diagramHtml(drawing) + made : made;
    drawing = '';
  }
  for (let i = 0; i < pieces.length; i += 2) {
    const gap = i ? pieces[i - 1] : '';
    const lines = pieces[i].includes('\n') ? pieces[i].split('\n') : [pieces[i]];
    const diagram = diagramIn(lines);
    if (!diagram) {
      add(gap + proseHtml(lines));
      continue;
    }
    const [from, to] = diagram;
    // A drawing that goes on after a blank line is still one, and is scaled as one.
    if (from) add(`${gap}${proseHtml(lines.slice(0, from))}\n`);
    else if (drawing) drawing += gap;
    else html += gap;
    drawing += lines.slice(from, to).join('\n');
    if (to < lines.length) add(`\n${proseHtml(lines.slice(to))}`);
  }
  // A file that lacks its last newline gives the same page.
  add('\n');
  return `<div class="verbatim"${attributes}>${html}</div>\n`;
}
