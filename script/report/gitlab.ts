import { createHash } from 'node:crypto';
import type { ReportMessages } from '../../constants/messages/report.ts';
import { unique } from '../base/collections.ts';
import { inertJson } from './inert.ts';
import { findingText, undoneWork } from './plain-finding.ts';
import { isOpen, type Result, rankedFindings } from './result.ts';

const SEVERITIES = { high: 'critical', medium: 'major', low: 'minor' };

/** GitLab's Code Quality report. It cannot mark an issue as closed, so it holds only the open findings. */
export function render(result: Result, say: ReportMessages): string {
  const findings = rankedFindings(result)
    .filter(isOpen)
    .map((finding) => ({
      description: findingText(finding, say),
      check_name: finding.rule,
      fingerprint: finding.id,
      severity: SEVERITIES[finding.severity],
      location: { path: finding.file, lines: { begin: finding.line } },
    }));
  const gaps = unique(undoneWork(result, say), ({ file }) => file).map(({ file, text }) => ({
    description: text,
    check_name: 'not-reviewed',
    fingerprint: createHash('sha256').update(file).digest('hex'),
    severity: 'info',
    location: { path: file, lines: { begin: 1 } },
  }));
  return inertJson([...findings, ...gaps]);
}
