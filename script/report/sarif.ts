import type { ReportMessages } from '../../constants/messages/report.ts';
import { REPORT_LIMITS } from '../../constants/report-limits.ts';
import { unique } from '../base/collections.ts';
import type { Finding, JudgedEntryPoint } from '../base/results.ts';
import { present } from './document.ts';
import { inertJson, oneLine } from './inert.ts';
import { entryName, type Location, stepName } from './names.ts';
import { findingText, namesEntryPoint, undoneWork } from './plain-finding.ts';
import { isOpen, type Result, rankedFindings } from './result.ts';

const LEVELS = { high: 'error', medium: 'warning', low: 'note' };
const BASELINE_STATES = { new: 'new', standing: 'unchanged', fixed: 'absent' };

export function render(result: Result, say: ReportMessages): string {
  // Viewers close an alert when it is missing, and would keep a fixed one open if it were listed.
  const findings = rankedFindings(result).filter(({ history }) => history !== 'fixed');
  const rules = unique(findings.map(({ rule }) => rule)).map((id) => ({ id, shortDescription: message(id) }));
  const notifications = [
    ...result.blindSpots.map((spot) => ({ ...spot, text: spot.reason })),
    ...undoneWork(result, say),
  ].map((gap) => ({ level: 'warning', message: message(gap.text), locations: [location(gap)] }));
  const run = {
    tool: { driver: { name: 'Ripplegate', rules } },
    invocations: [{ executionSuccessful: result.verdict !== 'incomplete', toolExecutionNotifications: notifications }],
    results: findings.map((finding) => resultOf(finding, result.entryPoints, say)),
    properties: { verdict: result.verdict },
  };
  return inertJson({ $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] });
}

function resultOf(finding: Finding, entryPoints: JudgedEntryPoint[], say: ReportMessages): object {
  const { dismissal, verification } = finding;
  const flows = entryPoints.filter((entry) => entry.path.length > 0 && namesEntryPoint(finding, entry));
  const reasons = present([
    dismissal && present([say.dismissals[dismissal.by], dismissal.reason]),
    verification?.outcome === 'refuted' && [say.verifications.refuted, verification.reason],
  ]);
  return {
    ruleId: finding.rule,
    // Some viewers ignore suppressions, and would fail a check on an error.
    level: isOpen(finding) ? LEVELS[finding.severity] : 'note',
    message: message(findingText(finding, say)),
    locations: [location(finding)],
    partialFingerprints: { 'ripplegate/v1': finding.id },
    baselineState: finding.history && BASELINE_STATES[finding.history],
    suppressions: reasons.map((parts) => ({ kind: 'external', justification: oneLine(parts.join(say.labelled(''))) })),
    codeFlows: flows.length > 0 ? flows.slice(0, REPORT_LIMITS.names).map(codeFlow) : undefined,
  };
}

function codeFlow(entry: JudgedEntryPoint): object {
  const locations = entry.path.map((step) => ({ location: { ...location(step), message: message(stepName(step)) } }));
  return { message: message(entryName(entry)), threadFlows: [{ locations }] };
}

function location({ repo, file, line }: Location): object {
  const uri = file.split('/').map(encodeURIComponent).join('/');
  const artifactLocation = { uri, uriBaseId: repo ?? '%SRCROOT%' };
  return { physicalLocation: { artifactLocation, region: { startLine: Math.max(line ?? 1, 1) } } };
}

/** Even SARIF's plain text has links, `[text](target)`, and placeholders, `{0}`. */
function message(text: string): { text: string } {
  const plain = oneLine(text).replace(/\{\d+\}/g, '{$&}');
  return { text: plain.includes('](') ? plain.replace(/[\\[\]]/g, '\\$&') : plain };
}
