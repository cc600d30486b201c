import type { ReportMessages } from '../../../constants/messages/report.ts';
import { REPORT_LIMITS } from '../../../constants/report-limits.ts';
import { groupBy } from '../../base/collections.ts';
import type { Finding } from '../../base/results.ts';
import { type Block, code, type Item, listSection, paragraph, present, type Section, strong } from '../document.ts';
import { findingTags, firstNames, label, locationOf, tagText } from '../names.ts';
import { isAboutReach, isOpen, type Result, rankedFindings } from '../result.ts';

export function findingSections(result: Result, say: ReportMessages): Section[] {
  const all = rankedFindings(result);
  const closed = all.filter((finding) => !isOpen(finding)).map((finding) => findingItem(finding, say));
  return present([
    listSection(say.findings, openItems(all.filter(isOpen), say), say),
    listSection(say.closedFindings, closed, say, true),
  ]);
}

/** A long run of unexpected entry points would repeat the list above, and bury the other findings. */
function openItems(findings: Finding[], say: ReportMessages): Item[] {
  const runs = groupBy(findings, (finding) => (finding.rule === 'unexpected-entry-point' ? finding.severity : finding));
  return [...runs.values()].flatMap((run): Item[] => {
    if (run.length <= REPORT_LIMITS.ungrouped) return run.map((finding) => findingItem(finding, say));
    const { severity, rule } = run[0] as Finding;
    const text = [
      strong(say.severities[severity]),
      say.labelled(''),
      say.manyUnexpected(run.length),
      ' · ',
      code(rule),
    ];
    return [{ text, weight: run.length }];
  });
}

function findingItem(finding: Finding, say: ReportMessages): Item {
  const { severity, message, rule, id } = finding;
  const text = [strong(say.severities[severity]), tagText(findingTags(finding), say), say.labelled(''), message];
  const identity = [code(rule), ' · id ', code(id)];
  // Its place and path already stand in the list of entry points.
  if (isAboutReach(finding)) return { text: [...text, ' · ', ...identity], details: outcomes(finding, say) };
  return { text, details: [paragraph(code(locationOf(finding, say)), ' · ', ...identity), ...evidence(finding, say)] };
}

/** All that a finding says beyond its message and place. */
export function evidence(finding: Finding, say: ReportMessages): Block[] {
  const { quote, scenario, fix, entryPoints = [] } = finding;
  const isNamed = entryPoints.length > 0 && !isAboutReach(finding);
  return present<Block>([
    quote && { kind: 'code', text: quote },
    scenario && paragraph(...label(say.scenario, say), scenario),
    fix && paragraph(...label(say.fix, say), fix),
    isNamed && paragraph(...label(say.entryPoints, say), ...firstNames(entryPoints, say)),
    ...outcomes(finding, say),
  ]);
}

function outcomes({ verification, dismissal }: Finding, say: ReportMessages): Block[] {
  const place = verification?.file ? [' · ', code(locationOf({ ...verification, file: verification.file }, say))] : [];
  const dismissed = dismissal && say.dismissals[dismissal.by];
  return present<Block>([
    verification && paragraph(...label(say.verifications[verification.outcome], say), verification.reason, ...place),
    verification?.quote && { kind: 'code', text: verification.quote },
    dismissed && paragraph(dismissal.reason ? say.labelled(dismissed) + dismissal.reason : dismissed),
  ]);
}
