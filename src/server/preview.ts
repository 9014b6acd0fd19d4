import { createHash } from 'node:crypto';
import type { Report, ShelfReport } from '../analysis/report.js';
import { explain } from '../diagnostics/fault.js';
import { type Finding, onShelf } from '../diagnostics/finding.js';
import { hrefTo } from '../outputs/file-names.js';
import type { CheckOptions } from '../project/options.js';
import type { Saved } from '../project/workspace.js';
import { Analyst } from './analyst.js';
import type { Answer } from './analyst-thread.js';
import { Draft, type Spot } from './draft.js';
import { failurePage, faultPage, missingPage } from './notices.js';
import { baseOf, hrefOf, pageLinks, panelFor } from './panel.js';
import { ROUTES, type Standing } from './protocol.js';
import { plain, redirect, type Reply } from './reply.js';

const isPage = (path: string): boolean => path.endsWith('.html');
const isReport = ({ edition, path }: Spot): boolean => edition !== undefined && path.startsWith('report/');

function failuresIn(report?: Report | ShelfReport): readonly Finding[] {
  if (!report || report.ok) return [];
  const stories = 'stories' in report ? Object.entries(report.stories) : [];
  return [...report.findings, ...stories.flatMap(([name, each]) => onShelf(name, failuresIn(each)))];
}

/** What `serve` shows at each path: the site of the last save, or what is wrong with it. */
export class Preview {
  private draft?: Draft;
  private fault?: string;
  private analysis?: Answer;
  private isChecking = true;
  private readonly analyst: Analyst;

  /** `onChange` is told when any page or panel may have changed, and is given each analysis. */
  constructor(
    path: string,
    private readonly options: CheckOptions,
    private readonly onChange: (analysis?: Answer) => void,
  ) {
    this.analyst = new Analyst({ path, options }, (answer, isOutdated) => {
      if (isOutdated || this.fault) return;
      this.analysis = answer;
      this.isChecking = false;
      onChange(answer);
    });
  }

  show(saved: Saved): void {
    // Even if nothing is new here: the analysis may have read a version that was undone at once.
    this.analyst.checkSoon();
    if (!saved.isNew) return;
    this.draft = new Draft(saved, this.options.strict);
    this.fault = undefined;
    this.isChecking = true;
    // A mended story must not wait for its analysis.
    if (!this.analysis?.report?.ok) this.analysis = undefined;
    this.onChange();
  }

  showFault(message: string): void {
    this.fault = message;
    this.onChange();
  }

  /** The file at a path of the site. A page gets the preview's script. */
  async get(path: string): Promise<Reply> {
    const { reply } = await this.resolve(path);
    if (!isPage(path) || reply.location) return reply;
    const html = Buffer.from(reply.body).toString();
    const script = `<script defer src="/${ROUTES.script}" data-tag="${this.tagOf(reply)}"></script>`;
    const end = html.includes('</body>') ? html.lastIndexOf('</body>') : html.length;
    return { ...reply, body: html.slice(0, end) + script + html.slice(end) };
  }

  async standing(path: string): Promise<Standing> {
    const { reply, spot } = await this.resolve(path);
    const { analysis, isChecking } = this;
    const panel = spot?.edition && !isReport(spot) ? panelFor(spot, spot.edition, analysis, isChecking) : undefined;
    return { tag: this.tagOf(reply), panel };
  }

  pagesLike(path: string, words: string): string {
    const spot = this.draft?.locate(path);
    return spot?.edition ? pageLinks(spot.name, spot.edition, words) : '';
  }

  private tagOf({ body, location = '' }: Reply): string {
    const stamps = this.draft?.saved.assetStamps ?? '';
    return createHash('sha1').update(body).update(location).update(stamps).digest('hex');
  }

  private async resolve(path: string): Promise<{ reply: Reply; spot?: Spot }> {
    const { draft, fault } = this;
    const notice = (status: number, page: () => string, sentence: string): { reply: Reply } => ({
      reply: isPage(path) ? { status, type: 'html', body: page() } : plain(status, sentence),
    });
    const trouble = (message: string): { reply: Reply } => notice(503, () => faultPage(message), message);
    if (fault || !draft) return trouble(fault ?? 'The story has not been read yet.');
    const failures = draft.failures.length ? draft.failures : failuresIn(this.analysis?.report);
    if (failures.length) return notice(isPage(path) ? 200 : 404, () => failurePage(failures), 'The story has errors.');
    try {
      const spot = draft.locate(path);
      const { name, edition, page, file } = spot;
      const made: Answer = isReport(spot)
        ? await this.analyst.reportFile(name, spot.path)
        : { content: file?.content() };
      if (made.fault) return trouble(made.fault);
      if (made.content !== undefined) return { reply: { status: 200, type: path, body: made.content }, spot };
      const nearest = edition && page && edition.paging.nearest(page);
      if (nearest) return { reply: redirect(hrefOf(name, edition, nearest)) };
      const index = draft.locate(`${path}/index.html`);
      if (index.file || (index.edition && index.path === 'report/index.html'))
        return { reply: redirect(`/${hrefTo(path)}/`) };
      return { ...notice(404, () => missingPage(baseOf(name)), 'There is no such file.'), spot };
    } catch (error) {
      return trouble(explain(error));
    }
  }
}
