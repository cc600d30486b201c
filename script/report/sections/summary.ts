import type { ReportMessages } from '../../../constants/messages/report.ts';
import { type Block, code, list, paragraph, present, type Span, strong } from '../document.ts';
import { blockingFindings, isUnintended, type Result } from '../result.ts';
import { flag } from './next.ts';

const shortRevision = (revision: string): string => revision.replace(/^([0-9a-f]{10})[0-9a-f]{30,54}\b/, '$1');

export function rangeLine({ change, files }: Result, say: ReportMessages): Span[] {
  if (change.base === undefined) return [say.noBase(files.length)];
  const head = change.head === undefined ? undefined : code(shortRevision(change.head));
  return say.range(code(shortRevision(change.base)), change.commits, head, files.length);
}

/** What the reader must know before trusting the rest. */
export function notices({ change, files, review }: Result, say: ReportMessages): Block[] {
  const { suggestedBase, pendingSettings } = change;
  const pending = pendingSettings.map(({ file, keys }) => ({
    text: [code(file), say.labelled(''), keys.join(say.comma)],
  }));
  return present<Block>([
    review?.stale && paragraph(strong(say.stale)),
    files.length > 0 && suggestedBase && paragraph(...say.nearerBase(code(flag('--base', suggestedBase)))),
    pending.length > 0 && paragraph(say.labelled(say.pendingSettings)),
    pending.length > 0 && list(pending),
  ]);
}

export function intentLines({ expected = [], review }: Result, say: ReportMessages): Block[] {
  return present<Block>([
    review?.intent && paragraph(say.labelled(say.intent), review.intent),
    expected.length > 0 && paragraph(say.labelled(say.expected), code(expected.join(', '))),
  ]);
}

/** The reasons for the verdict, and how far the change reaches. */
export function conclusion(result: Result, say: ReportMessages): string {
  const { verdict, review, findings = [] } = result;
  const blocking = blockingFindings(result).length;
  const dismissed = findings.filter(({ dismissal }) => dismissal?.by === 'flag').length;
  return present([
    blocking > 0 && say.blocking(blocking),
    verdict === 'pass' && say.noneBlocking,
    verdict === 'incomplete' && say.undone,
    dismissed > 0 && say.dismissedByFlag(dismissed),
    ...reach(result, say),
    review && say.reviewed(review.reviewedFiles, review.reusedFiles),
  ]).join(say.space);
}

function reach({ files, entryPoints, blindSpots }: Result, say: ReportMessages): string[] {
  const spots = blindSpots.length;
  if (files.length === 0) return [say.empty];
  if (entryPoints.length > 0) {
    const unintended = entryPoints.filter(isUnintended).length;
    return present([say.reaches(entryPoints.length, unintended), spots > 0 && say.mayHideMore(spots)]);
  }
  if (spots > 0) return [say.noneFound(spots)];
  return [files.every(({ filtered }) => filtered) ? say.allFiltered : say.nothingAffected];
}
