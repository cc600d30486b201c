import { EVALUATION_MESSAGES } from '../../constants/messages/evaluation.ts';
import type { Run } from '../workflow/run.ts';
import { accountOf, whatIsMissing } from './account.ts';
import { document, listSection, oneLine } from './documents/markdown.ts';
import { appLines } from './evaluation/report.ts';
import { type Standing, standingOf } from './standing.ts';
import { requestOf, sayIn } from './store.ts';
import { commitsOf, type TraceRow, traceOf } from './trace.ts';
import type { Waiver } from './types.ts';
import { usageOf } from './usage.ts';

/** Text of a model or of the project stays text. */
function plain(text: string): string {
  return oneLine(text).replace(/[\\`*_[\]<>|&]/g, '\\$&');
}

function cellsOf(run: Run, row: TraceRow): string[] {
  const say = sayIn(run);
  const tasks = row.tasks.map(({ id, stale }) => (stale ? `${id} (${say.results.stale})` : id));
  const test = row.manual ? say.byHand(row.manual) : row.passesOnBase ? say.alsoOnBase(row.test ?? '') : row.test;
  return [tasks.join(', '), commitsOf(row).join(', '), test, say.results[row.result]].map((cell) => cell || '-');
}

function waiversOf({ delivery }: Standing): Waiver[] {
  return [...delivery.sprints.flatMap((sprint) => sprint.waivers), ...(delivery.verification?.waivers ?? [])];
}

/** What `status` shows. */
export async function progressOf(run: Run): Promise<{ text: string; details: object }> {
  const [standing, usage, say] = [await standingOf(run), await usageOf(run), sayIn(run)];
  const [trace, waivers] = [traceOf(standing), waiversOf(standing)];
  const lines = [
    ...trace.map((row) => oneLine([row.criterion, ...cellsOf(run, row)].join(' → '))),
    ...waivers.map(({ kind, subject }) => oneLine(`${say.waivers[kind]}: ${subject}`)),
    ...usage.map(({ phase, seconds, tokens }) => say.usage(phase, seconds, tokens)),
  ];
  return {
    text: lines.join('\n'),
    details: { delivery: standing.delivery.slug, branch: standing.branch, trace, waivers, usage },
  };
}

export async function reportOf(run: Run): Promise<string> {
  const [standing, say, { language }] = [await standingOf(run), sayIn(run), requestOf(run)];
  const { slug, baseline, granted, review, approved } = standing.delivery;
  const rows = traceOf(standing).map((row) => [`${row.criterion}: ${row.text}`, ...cellsOf(run, row)].map(plain));
  const table = [say.columns, say.columns.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  const waivers = waiversOf(standing).map(({ kind, subject, consent }) =>
    plain(`${say.waivers[kind]}: ${subject}. ${consent ?? ''}`),
  );
  const failing = Object.entries(baseline?.tests ?? {}).filter(([, status]) => status === 'failed');
  return document(say.headings.report(slug), [
    [...accountOf(standing, language).split('\n').slice(1), whatIsMissing(standing, language)].map(plain).join('\n'),
    say.commits(standing.base, standing.head, approved.byUser === true),
    table.join('\n'),
    ...listSection(EVALUATION_MESSAGES[language].heading, appLines(standing, language).map(plain)),
    ...listSection(say.headings.waivers, waivers),
    ...listSection(say.headings.granted, Object.values(granted).flat().map(plain)),
    ...listSection(
      say.headings.failing,
      failing.map(([id]) => plain(id)),
    ),
    ...listSection(
      say.headings.review,
      review?.commit === standing.head ? (review.message?.split('\n').map(plain) ?? []) : [],
    ),
    ...listSection(
      say.headings.usage,
      (await usageOf(run)).map(({ phase, seconds, tokens }) => say.usage(phase, seconds, tokens)),
    ),
  ]);
}
