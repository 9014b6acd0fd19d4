import { LIMITS } from '../../../story/limits.js';

const MARKER = /[ \t]*(?:>|[-+*](?=[ \t]|$)|\d{1,9}[.)](?=[ \t]|$))/y;
const RULE = /^[ \t>]*([-*])(?:[ \t]*\1){2}/;

/** Follows the quotes and lists that a run of lines opens. remark takes minutes, or overflows, on very deep ones. */
export class Containers {
  /** The columns at which the text of each open list item starts. */
  private readonly items: number[] = [];
  /** Of the last line: where its markers end, and whether one of them was a quote's. */
  markersEnd = 0;
  quoted = false;

  /** The indent that a line needs to be inside a list item. */
  get listIndent(): number {
    return this.items[0] ?? Infinity;
  }

  /** Takes the next line that is not blank, and gives its depth. */
  next(line: string, indent: number): number {
    const { items } = this;
    while (items.length && items[items.length - 1] > indent) items.pop();
    this.quoted = false;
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
        if (quotes || marker[0].endsWith('>')) quotes++;
        else items.push(Math.max(indent + 2, this.markersEnd + 1));
      }
    }
    this.quoted = quotes > 0;
    return items.length + quotes;
  }
}
