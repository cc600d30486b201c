import { FILTER_RULES } from '../../constants/filters.ts';
import { REVIEW_MESSAGES } from '../../constants/messages/review.ts';
import { clip } from '../base/clip.ts';
import { type Assessment, blocks, type ReviewSummary } from '../base/results.ts';
import { renderReport } from '../report/index.ts';
import { isOpen, isUnintended } from '../report/result.ts';
import type { Run } from '../workflow/run.ts';
import { writeAtomically } from '../workflow/state-file.ts';
import type { Conclusion } from '../workflow/types.ts';
import { assessmentOf, isComplete } from './assessment.ts';
import { removeCodeCopy } from './code-copy.ts';
import { codeOf, requestOf } from './context.ts';
import { rememberReview } from './history.ts';

const NAME_CHARACTERS = 60;

export async function conclude(run: Run): Promise<Conclusion> {
  const [assessment, { source }, { language }] = [await assessmentOf(run), await codeOf(run), requestOf(run)];
  const { verdict, review, findings } = assessment;
  const report = run.path('report.md');
  writeAtomically(report, await renderReport('markdown', assessment, { language, source }));
  rememberReview(run, findings);
  removeCodeCopy(run);
  for (const id of requestOf(run).dismiss.filter((given) => !findings.some((finding) => finding.id === given))) {
    run.problems.push(REVIEW_MESSAGES[language].unknownDismissal(id));
  }
  return {
    complete: isComplete(run, review),
    passed: verdict === 'pass',
    message: [...summary(run, assessment, review), REVIEW_MESSAGES[language].report(report)].join('\n'),
    details: { verdict, report, stale: review.stale, onlyDocumentation: isOnlyDocumentation(assessment) },
  };
}

/** Still not reviewed and no pass, but a pipeline may let it through. */
function isOnlyDocumentation({ verdict, files }: Assessment): boolean {
  const isDocumentation = (path: string): boolean =>
    !!FILTER_RULES.find((rule) => rule.path.test(path))?.isDocumentation;
  return (
    verdict === 'incomplete' &&
    files.every(({ filtered, path, oldPath = path }) => filtered && [path, oldPath].every(isDocumentation))
  );
}

/** Counts only: no text of the change or of a reviewer gets into the main conversation this way. */
function summary(run: Run, assessment: Assessment, review: ReviewSummary): string[] {
  const say = REVIEW_MESSAGES[requestOf(run).language];
  const { change, files, entryPoints, findings, verdict, failOn } = assessment;
  const open = findings.filter(isOpen);
  const counts = [
    say.verdicts[verdict],
    say.entryPoints(entryPoints.length, entryPoints.filter(isUnintended).length),
    say.findings(open.length, open.filter((finding) => blocks(finding, failOn)).length),
    say.files(review.reviewedFiles, review.reusedFiles, review.notReviewed.length),
  ];
  return [
    ...rangeOf(run, change.suggestedBase),
    ...(files.length > 0 ? counts : [say.empty]),
    ...(review.stale ? [say.stale] : []),
  ];
}

export function rangeOf(run: Run, suggested = requestOf(run).pin.summary.suggestedBase): string[] {
  const { language, pin } = requestOf(run);
  const [say, { base, commits }] = [REVIEW_MESSAGES[language], pin.summary];
  return [
    ...(base ? [say.range(clip(base, NAME_CHARACTERS), commits)] : []),
    ...(suggested ? [say.otherBase(clip(suggested, NAME_CHARACTERS))] : []),
  ];
}
