import { blocks, type Finding, type Severity } from '../base/results.ts';
import type { Settings } from '../base/settings.ts';

/** Marks the findings that the base branch's settings or a person's flags dismiss. Unknown ids are passed over. */
export function withDismissals<Found extends Finding>(findings: Found[], settings: Settings, flags: string[]): Found[] {
  return findings.map((finding) => {
    const entry = settings.list('dismissed', finding.file).find(({ id }) => id === finding.id);
    const byFlag = flags.includes(finding.id) ? ({ by: 'flag' } as const) : undefined;
    return { ...finding, dismissal: entry ? { by: 'settings', reason: entry.reason } : byFlag };
  });
}

export function verdictOf(findings: Finding[], failOn: Severity): 'pass' | 'block' {
  return findings.some((finding) => blocks(finding, failOn)) ? 'block' : 'pass';
}
