import { grouped } from '../../diagnostics/wording.js';

/** One part of the report. If it has more rows than `onIndex`, all of them are also in files of its own. */
export interface ReportSection {
  /** Its anchor, and the stem of its files. */
  readonly id: string;
  readonly title: string;
  /** HTML, or what makes it when it is wanted. */
  readonly intro: string | (() => string);
  readonly rows: number;
  readonly onIndex: number;
  readonly perFile: number;
  /** The HTML of the rows from `from` up to `to`, which is at least one. */
  readonly html: (from: number, to: number) => string;
}

interface SectionFile {
  readonly name: string;
  readonly from: number;
  readonly to: number;
  /** `1,001–2,000` */
  readonly range: string;
}

export function filesOf({ id, rows, onIndex, perFile }: ReportSection): SectionFile[] {
  return Array.from({ length: rows > onIndex ? Math.ceil(rows / perFile) : 0 }, (_, i) => {
    const [from, to] = [i * perFile, Math.min(rows, (i + 1) * perFile)];
    const range = to > from + 1 ? `${grouped(from + 1)}–${grouped(to)}` : grouped(to);
    return { name: `${id}-${i + 1}.html`, from, to, range };
  });
}
