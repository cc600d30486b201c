import type { ReportMessages } from '../../constants/messages/report.ts';
import type { Finding, JudgedEntryPoint } from '../base/results.ts';
import { present } from './document.ts';
import { oneLine } from './inert.ts';
import { locationOf } from './names.ts';
import type { Result } from './result.ts';

/** A finding in one line, for tools that show it beside the code of the head. */
export function findingText(finding: Finding, say: ReportMessages): string {
  const { message, scenario, fix, repo, side, id } = finding;
  const parts = present([
    message,
    scenario && say.labelled(say.scenario) + scenario,
    fix && say.labelled(say.fix) + fix,
    (repo || side) && locationOf(finding, say),
    `id ${id}`,
  ]);
  return oneLine(parts.join(' · '));
}

export function namesEntryPoint({ entryPoints = [] }: Finding, { labels, handler }: JudgedEntryPoint): boolean {
  return entryPoints.some((name) => name === handler || labels.includes(name) || name === labels.join(', '));
}

/** The files that a review left out or failed on, so that no tool shows them as clean. */
export function undoneWork({ review }: Result, say: ReportMessages): { file: string; text: string }[] {
  const failed = review?.failedTasks.flatMap(({ files, problems }) =>
    files.map((file) => ({ file, text: say.labelled(say.failedTasks) + problems.join(' ') })),
  );
  const skipped = review?.notReviewed.map(({ file, reason }) => ({
    file,
    text: say.labelled(say.notReviewed) + reason,
  }));
  return [...(failed ?? []), ...(skipped ?? [])].map(({ file, text }) => ({ file, text: oneLine(text) }));
}
