import type { ReportMessages } from '../../constants/messages/report.ts';
import { paragraph, present, type Section } from './document.ts';
import { label } from './names.ts';
import type { Result } from './result.ts';
import { affectedSection, unintendedSection } from './sections/entry-points.ts';
import { changedFilesSection } from './sections/files.ts';
import { findingSections } from './sections/findings.ts';
import { followUpSections } from './sections/follow-up.ts';
import { nextLine } from './sections/next.ts';
import { conclusion, intentLines, notices, rangeLine } from './sections/summary.ts';

/** The order that text and Markdown share. */
export function outline(result: Result, say: ReportMessages, picture?: Section): Section[] {
  const verdict = result.verdict ? label(say.verdicts[result.verdict], say) : [];
  return present<Section>([
    { blocks: [paragraph(...rangeLine(result, say)), ...notices(result, say)] },
    { blocks: [paragraph(...verdict, conclusion(result, say)), ...intentLines(result, say)] },
    unintendedSection(result, say),
    affectedSection(result, say),
    ...findingSections(result, say),
    picture,
    ...followUpSections(result, say),
    changedFilesSection(result, say),
    { blocks: [paragraph(...nextLine(result, say))] },
  ]);
}
