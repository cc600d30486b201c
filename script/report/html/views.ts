import type { ReportMessages } from '../../../constants/messages/report.ts';
import { REPORT_LIMITS } from '../../../constants/report-limits.ts';
import { clip } from '../../base/clip.ts';
import { remember } from '../../base/collections.ts';
import { splitLines } from '../../base/lines.ts';
import { blocks, type ChangedFile, type Finding, type JudgedEntryPoint, type Side } from '../../base/results.ts';
import type { QuotableSource } from '../../change/quotable.ts';
import { present } from '../document.ts';
import { entryName, entryTags, findingTags, locationOf, stepName, type Tag } from '../names.ts';
import { namesEntryPoint } from '../plain-finding.ts';
import { isOpen, isUnintended, type Result, rankedEntryPoints } from '../result.ts';
import { filePath, fileState } from '../sections/files.ts';
import { evidence } from '../sections/findings.ts';
import { blocksHtml, wrappingHtml } from './blocks.ts';
import { diffRows } from './diff.ts';

/** The data of the page's parts. Findings and diffs stand once, and list the entry points under which they show. */
export class Views {
  readonly entries: JudgedEntryPoint[];
  private readonly ids: Map<JudgedEntryPoint, string>;
  private readonly lines = new Map<string, string[] | undefined>();
  private rowsLeft: number = REPORT_LIMITS.diffRows;

  constructor(
    private readonly result: Result,
    private readonly say: ReportMessages,
    private readonly source?: QuotableSource,
  ) {
    this.entries = rankedEntryPoints(result);
    this.ids = new Map(this.entries.map((entry, index) => [entry, `e${index + 1}`]));
  }

  link(entry: JudgedEntryPoint): object {
    const tags = this.tags(entryTags(entry).filter((tag) => tag !== 'intended'));
    const search = [entryName(entry), entry.handler, entry.file, entry.repo].join(' ').toLowerCase();
    const name = entryName(entry);
    const handler = name !== entry.handler && entry.handler;
    return { id: this.ids.get(entry), name, nameHtml: wrappingHtml(name), handler, repo: entry.repo, tags, search };
  }

  entry(entry: JudgedEntryPoint): object {
    const tags = present<Tag>([
      isUnintended(entry) && 'unintended',
      ...entryTags(entry),
      entry.tested === false && 'untested',
    ]);
    const steps = entry.path.map((step, index) => {
      // The lines of a merged tree are not those of either side.
      const line = !entry.afterMerge && step.useLine;
      const quote = line && this.linesOf(step.side ?? 'head', step.file, step.repo)?.[line - 1]?.trim();
      return {
        name: stepName(step),
        link: index > 0 && step.link && this.say.links[step.link],
        place: locationOf(step, this.say),
        use: quote && { line, text: clip(quote, REPORT_LIMITS.codeLine) },
        isChanged: index === entry.path.length - 1,
      };
    });
    return { ...this.link(entry), kind: entry.kind, effect: entry.effect, tags: this.tags(tags), steps };
  }

  finding(finding: Finding): object {
    const isBlocking = blocks(finding, this.result.failOn ?? 'high');
    const concerns = (entry: JudgedEntryPoint): boolean =>
      finding.entryPoints?.length
        ? namesEntryPoint(finding, entry)
        : entry.file === finding.file || entry.changedFiles.includes(finding.file);
    return {
      ...finding,
      tone: isOpen(finding) ? finding.severity : 'closed',
      severity: this.say.severities[finding.severity],
      tags: this.tags(present<Tag>([isBlocking && 'blocks', ...findingTags(finding)])),
      place: locationOf(finding, this.say),
      evidenceHtml: blocksHtml(evidence(finding, this.say), this.say),
      shownFor: this.idsOf(concerns),
    };
  }

  diff(file: ChangedFile): object {
    const before = file.status === 'added' ? [] : this.linesOf('base', file.oldPath ?? file.path);
    const after = file.status === 'deleted' ? [] : this.linesOf('head', file.path);
    const all = before && after ? diffRows(file.slices, before, after) : [];
    const rows = all.slice(0, Math.min(REPORT_LIMITS.diffRowsPerFile, this.rowsLeft));
    this.rowsLeft -= rows.length;
    const { notQuoted, noLines } = this.say.page;
    const [note] = present([
      !(before && after) && notQuoted,
      all.length === 0 && noLines,
      rows.length < all.length && this.say.moreLines(all.length - rows.length),
    ]);
    return {
      path: filePath(file),
      state: fileState(file, this.say),
      rows: rows.map((row) => ({ ...row, text: clip(row.text, REPORT_LIMITS.codeLine) })),
      note,
      firstFor: this.idsOf(({ path }) => path.at(-1)?.file === file.path),
      shownFor: this.idsOf(({ changedFiles }) =>
        changedFiles.some((path) => path === file.path || path === file.oldPath),
      ),
    };
  }

  private tags(tags: Tag[]): object[] {
    return tags.map((tag) => ({ tag, label: this.say.tags[tag] }));
  }

  private idsOf(isWanted: (entry: JudgedEntryPoint) => boolean): string {
    return this.entries
      .filter(isWanted)
      .map((entry) => this.ids.get(entry))
      .join(' ');
  }

  private linesOf(side: Side, path: string, repo?: string): string[] | undefined {
    return remember(this.lines, JSON.stringify([side, path, repo]), () => {
      const text = this.source?.(side, path, repo);
      return text === undefined ? undefined : splitLines(text);
    });
  }
}
