import { LIMITS } from '../../../story/limits.js';

const MARKER = /[ \t]*(?:>|[-+*](?=[ \t]|$)|\d{1,9}[.)](?=[ \t]|$)|\[(\^[^\s[\]]{1,999})\]:)/y;
const RULE = /^[ \t>]*([-*])(?:[ \t]*\1){2}/;

/** Follows the quotes, lists and footnotes that a run of lines opens. remark takes minutes, or overflows, on very deep ones. */
export class Containers {
  /** The columns at which the text of each open list item starts. */
  private readonly items: number[] = [];
  /** Of the last line: where its markers end, and whether one of them was a quote's. */
  markersEnd = 0;
  quoted = false;
  /** The footnote that the last line opens. */
  footnote?: { readonly label: string; readonly column: number };

  /** The indent that a line needs to be inside a list item. */
  get listIndent(): number {
    return this.items[0] ?? Infinity;
  }

  /** Takes the next line that is not blank, and gives its depth. */
  next(line: string, indent: number): number {
    const { items } = this;
    while (items.length && items[items.length - 1] > indent) items.pop();
    this.quoted = false;
    this.footnote = undefined;
    // The commonest lines, a choice and prose, need no pattern.
    if (!line || line.startsWith('- [')) {
      this.markersEnd = line ? 1 : 0;
      return line ? items.push(2) : items.length;
    }
    let quotes = 0;
    this.markersEnd = MARKER.lastIndex = 0;
    const rule = RULE.exec(line);
    if (!rule || /[^ \t>]/.test(line.replaceAll(rule[1], ''))) {
      for (let marker; (marker = MARKER.exec(line)) && items.length + quotes <= LIMITS.nesting;) {
        this.markersEnd = MARKER.lastIndex;
        if (marker[1]) this.footnote ??= { label: marker[1], column: marker.index + marker[0].indexOf('[') };
        if (quotes || marker[0].endsWith('>')) quotes++;
        else items.push(marker[1] ? (items.at(-1) ?? 0) + 4 : Math.max(indent + 2, this.markersEnd + 1));
      }
    }
    this.quoted = quotes > 0;
    return items.length + quotes;
  }
}
