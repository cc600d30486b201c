import { REVIEW_MESSAGES } from '../../constants/messages/review.ts';
import { groupBy, oncePer, unique } from '../base/collections.ts';
import {
  type Assessment,
  type Finding,
  type JudgedEntryPoint,
  type ReviewSummary,
  SEVERITIES,
} from '../base/results.ts';
import type { Change } from '../change/change.ts';
import { writeWorkTree } from '../change/work-tree.ts';
import { findingId } from '../check/finding-id.ts';
import { verdictOf, withDismissals } from '../check/verdict.ts';
import type { Run } from '../workflow/run.ts';
import { type Code, codeOf, filesOf, planOf, requestOf, unitsOf } from './context.ts';
import { entryKey } from './entry-key.ts';
import { unsettled, withHistory } from './history.ts';
import { lastEdit, occurrences } from './quotes.ts';
import type { Effect, Raised, Verdict, Verification } from './types.ts';
import { acceptedValues, verdictsOf } from './verdicts.ts';

/** The result of `check`, with the reviewers' judgements added. They can add to what blocks, and take nothing away. */
export const assessmentOf = oncePer(async (run: Run): Promise<Assessment & { review: ReviewSummary }> => {
  const [code, plan, verdicts] = [await codeOf(run), planOf(run), verdictsOf(run)];
  const done = new Set(verdicts.map((verdict) => verdict.unit));
  const undoneFiles = new Set(plan.units.filter((unit) => !done.has(unit.key)).flatMap(filesOf));
  const unanswered = unsettled(plan.previous, code).filter((finding) => undoneFiles.has(finding.origin));
  const raised = withDismissals(
    [...raisedIn(run, code, verdicts), ...unanswered],
    code.change.settings,
    requestOf(run).dismiss,
  );
  const findings = withHistory(
    unique([...plan.assessment.findings, ...raised], (finding) => finding.id),
    plan.previous,
  );

  const say = REVIEW_MESSAGES[requestOf(run).language];
  const failedTasks = failedTasksOf(run);
  const hasFailed = (file: string): boolean => failedTasks.some((task) => task.files.includes(file));
  const reviewed = unique(plan.units.flatMap(filesOf)).filter((file) => !undoneFiles.has(file));
  const inBatches = new Set(plan.batches.flatMap((batch) => unitsOf(run, batch.units)).flatMap(filesOf));
  const review: ReviewSummary = {
    run: run.id,
    intent: plan.intent?.text,
    stale: await isStale(code.change),
    reviewedFiles: reviewed.length,
    reusedFiles: reviewed.filter((file) => !inBatches.has(file)).length,
    notReviewed: [
      ...[...undoneFiles].map((file) => ({ file, reason: hasFailed(file) ? say.gateFailed : say.skipped })),
      ...plan.unreviewable,
    ],
    failedTasks,
    retest: unique(verdicts.flatMap((verdict) => verdict.retest)),
  };
  const effects = groupBy(
    verdicts.flatMap((verdict) =>
      verdict.effects.flatMap((effect) => effect.entries.map((entry) => ({ ...effect, entry }))),
    ),
    (effect) => effect.entry,
  );
  const entryPoints = plan.assessment.entryPoints.map((entry) => judged(entry, effects.get(entryKey(entry)) ?? []));
  const computed = verdictOf(findings, plan.assessment.failOn);
  const verdict = computed === 'pass' && !isComplete(run, review) ? 'incomplete' : computed;
  return { ...plan.assessment, verdict, entryPoints, findings, review };
});

/** A change of which no file could be reviewed is not complete either. */
export function isComplete(run: Run, { notReviewed, reviewedFiles, failedTasks }: ReviewSummary): boolean {
  const mayBeLeft = reviewedFiles > 0 ? planOf(run).unreviewable.length : 0;
  return notReviewed.length === mayBeLeft && failedTasks.length === 0;
}

/** Gravest first. A finding in a mechanical edit holds for each file that has the edit. */
function raisedIn(run: Run, code: Code, verdicts: Verdict[]): Finding[] {
  const verified = new Map(acceptedValues<Verification>(run, 'verify').map((one) => [one.finding, one.verification]));
  const raised = verdicts.flatMap(({ unit, findings }) =>
    findings.flatMap((found): Raised[] => {
      const finding = { ...found, verification: verified.get(found.id) ?? found.verification };
      const twins = finding.file === finding.origin ? (unitsOf(run, [unit])[0]?.twins ?? []) : [];
      const places = twins.flatMap(
        (twin) => occurrences(code, twin, finding.quote ?? '')[0] ?? lastEdit(code, twin) ?? [],
      );
      const copies = places.map((place) => ({
        ...place,
        id: findingId(finding.rule, place.file, place.quote),
        origin: place.file,
      }));
      return [finding, ...copies.map((copy) => ({ ...finding, ...copy }))];
    }),
  );
  return raised.sort((one, other) => SEVERITIES.indexOf(one.severity) - SEVERITIES.indexOf(other.severity));
}

/** What a person expects outranks a model's reading of the intent, which never releases a protected entry point. */
function judged(entry: JudgedEntryPoint, all: Effect[]): JudgedEntryPoint {
  const own = all.filter(({ isBorrowed }) => !isBorrowed);
  const effects = own.length > 0 ? own : all;
  const unintended = effects.filter(({ intended }) => intended === false);
  const isIntended = effects.some(({ intended }) => intended) && !entry.protected ? true : undefined;
  const effect =
    unique([...unintended, ...effects].map((one) => one.effect))
      .slice(0, 3)
      .join(' ') || undefined;
  return { ...entry, effect, intended: entry.intended ?? (unintended.length > 0 ? false : isIntended) };
}

function failedTasksOf(run: Run): ReviewSummary['failedTasks'] {
  const tasks = [
    ...run
      .tasksOf<string[], unknown>('review')
      .map((task) => ({ task, files: unitsOf(run, task.input).flatMap(filesOf) })),
    ...run.tasksOf<Raised[], unknown>('verify').map((task) => ({ task, files: task.input.map((claim) => claim.file) })),
  ];
  return tasks
    .filter(({ task }) => task.status === 'FAILED')
    .map(({ task, files }) => ({ task: task.id, files: unique(files), problems: task.problems ?? [] }));
}

async function isStale({ repository, pin }: Change): Promise<boolean> {
  const { head } = pin.summary;
  return pin.head !== (await (head === undefined ? writeWorkTree(repository) : repository.commitOf(head)));
}
