import type { ReportMessages } from '../../../constants/messages/report.ts';
import { REPORT_LIMITS } from '../../../constants/report-limits.ts';
import type { Finding } from '../../base/results.ts';
import { type Block, code, type Item, list, paragraph, present, type Section, strong } from '../document.ts';
import { findingTags, locationOf, tagText } from '../names.ts';
import { isAboutReach, isOpen, type Result, rankedFindings } from '../result.ts';

export function findingSections(result: Result, say: ReportMessages): Section[] {
  const all = rankedFindings(result);
  const section = (title: string, findings: Finding[]): Section | false =>
    findings.length > 0 && {
      title: say.counted(title, findings.length),
      blocks: [list(findings.map((finding) => findingItem(finding, say)))],
    };
  const closed = all.filter((finding) => !isOpen(finding));
  return present([section(say.findings, all.filter(isOpen)), section(say.closedFindings, closed)]);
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
  const named = entryPoints.slice(0, REPORT_LIMITS.namedEntryPoints).join(', ');
  const hidden = entryPoints.length - REPORT_LIMITS.namedEntryPoints;
  const more = hidden > 0 ? ` ${say.more(hidden)}` : '';
  return present<Block>([
    quote && { kind: 'code', text: quote },
    scenario && paragraph(say.labelled(say.scenario), scenario),
    fix && paragraph(say.labelled(say.fix), fix),
    named && !isAboutReach(finding) && paragraph(say.labelled(say.entryPoints), code(named), more),
    ...outcomes(finding, say),
  ]);
}

function outcomes({ verification, dismissal }: Finding, say: ReportMessages): Block[] {
  const place = verification?.file ? [' · ', code(locationOf({ ...verification, file: verification.file }, say))] : [];
  const dismissed = dismissal && say.dismissals[dismissal.by];
  return present<Block>([
    verification && paragraph(say.labelled(say.verifications[verification.outcome]), verification.reason, ...place),
    verification?.quote && { kind: 'code', text: verification.quote },
    dismissed && paragraph(dismissal.reason ? say.labelled(dismissed) + dismissal.reason : dismissed),
  ]);
}
