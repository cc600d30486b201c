import type { ReportMessages } from '../../constants/messages/report.ts';
import { paragraph, present, type Section, strong } from './document.ts';
import type { Result } from './result.ts';
import { affectedSection, unintendedSection } from './sections/entry-points.ts';
import { findingSections } from './sections/findings.ts';
import { followUpSections } from './sections/follow-up.ts';
import { nextStep } from './sections/next.ts';
import { conclusion, intentLines, notices, rangeLine } from './sections/summary.ts';

/** The order that text and Markdown share. */
export function outline(result: Result, say: ReportMessages, picture?: Section): Section[] {
  const verdict = result.verdict ? [strong(say.verdicts[result.verdict]), say.labelled('')] : [];
  return present<Section>([
    { blocks: [paragraph(...rangeLine(result, say)), ...notices(result, say)] },
    { blocks: [paragraph(...verdict, conclusion(result, say)), ...intentLines(result, say)] },
    unintendedSection(result, say),
    affectedSection(result, say),
    ...findingSections(result, say),
    picture,
    ...followUpSections(result, say),
    { blocks: [paragraph(strong(say.next), say.labelled(''), ...nextStep(result, say))] },
  ]);
}
