// All that the review takes from `check`.
import { type Assessment, blocks, type Finding } from '../base/results.ts';
import type { Change } from '../change/change.ts';
import type { Analysis } from '../impact/analysis.ts';
import { digest } from '../workflow/state-file.ts';
import type { ReviewRequest } from './types.ts';

export async function assess(
  change: Change,
  request: ReviewRequest,
): Promise<{ assessment: Assessment; analysis: Analysis }> {
  const analysis = await (await import('../impact/analysis.ts')).analyseChange(change);
  const rest = { failOn: change.settings.failOn, expected: request.expect, tests: { tests: [], commands: [] } };
  return { analysis, assessment: { ...analysis.impact, ...rest, verdict: 'pass', findings: [] } };
}

export function idOf(rule: string, file: string, code: string): string {
  return digest([rule, file, code.replace(/\s+/g, '')]).slice(0, 10);
}

export function withDismissals<Found extends Finding>(findings: Found[], change: Change, flags: string[]): Found[] {
  return findings.map((finding) => {
    const entry = change.settings.list('dismissed', finding.file).find(({ id }) => id === finding.id);
    const byFlag = flags.includes(finding.id) ? ({ by: 'flag' } as const) : undefined;
    return { ...finding, dismissal: entry ? { by: 'settings', reason: entry.reason } : byFlag };
  });
}

export function isBlocked(findings: Finding[], { failOn }: Assessment): boolean {
  return findings.some((finding) => blocks(finding, failOn));
}
