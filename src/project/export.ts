import type { Report } from '../analysis/report.js';
import { Fault } from '../diagnostics/fault.js';
import { fails } from '../diagnostics/finding.js';
import { grouped } from '../diagnostics/wording.js';
import { refuseSource } from '../disk/paths.js';
import { replaceFile } from '../disk/replace-file.js';
import type { Book, Chunk } from '../outputs/book/book.js';
import { epubBook } from '../outputs/book/epub.js';
import { htmlBook } from '../outputs/book/html.js';
import { printBook } from '../outputs/book/print.js';
import { zipBook } from '../outputs/book/zip.js';
import { type Edition, isCompiled } from '../outputs/publication.js';
import type { ExportFormat, ExportOptions, Progress } from './options.js';
import type { StoryProject } from './story-project.js';

const BOOKS: Record<ExportFormat, (edition: Edition) => Book> = {
  html: htmlBook,
  epub: epubBook,
  print: printBook,
  zip: zipBook,
};

interface Exported {
  readonly report: Report;
  /** Absent if the findings stopped the export. */
  readonly written?: Pick<Book, 'size' | 'remark'> & { readonly bytes: number };
}

/** Checks a story and, if it is sound, writes it as one file. Otherwise the file stays as it was. */
export async function exportStory(
  project: StoryProject,
  options: ExportOptions,
  progress?: Progress,
): Promise<Exported> {
  const { report: reportOf, publication } = await project.check();
  const checked = reportOf();
  refuseSource(options.out, project.sources);
  if (!publication) return { report: checked };
  if (!isCompiled(publication)) throw new Fault('Sheet stories cannot be exported yet.');
  const book = BOOKS[options.format](publication);
  const findings = [...checked.findings, ...book.findings];
  const report = { ...checked, findings, ok: !fails(findings, options.strict) };
  if (!report.ok) return { report };

  let bytes = 0;
  function* counted(): Generator<Chunk> {
    for (const chunk of book.chunks()) {
      bytes += Buffer.byteLength(chunk);
      progress?.(`Writing: ${grouped(Math.round(bytes / 1024))} KB`);
      yield chunk;
    }
  }
  replaceFile(options.out, counted());
  return { report, written: { size: book.size, remark: book.remark, bytes } };
}
