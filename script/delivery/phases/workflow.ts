import type { Run } from '../../workflow/run.ts';
import { digest } from '../../workflow/state-file.ts';
import type { Conclusion, Workflow, WorkflowStep } from '../../workflow/types.ts';
import { accountOf, whatIsMissing } from '../account.ts';
import { progressOf } from '../report.ts';
import { prepareRequest } from '../request.ts';
import { type Phase, type Standing, standingOf } from '../standing.ts';
import { requestOf } from '../store.ts';
import type { DeliveryRequest } from '../types.ts';

/** A phase inside another run works on the same delivery, with the same flags. */
export const nested: WorkflowStep = { request: async (run) => requestOf(run) };

/** What all workflows of the chain share. `holds` says whether a finished run still counts as passed. */
export function deliveryWorkflow(
  first: Phase,
  steps: Workflow['steps'],
  holds: (standing: Standing) => boolean,
): Workflow {
  return {
    steps,
    prepare: (repository, options) => prepareRequest(first, repository, options),

    /** A start without flags resumes the run with the flags that it has. */
    answers(run, request): boolean {
      const [earlier, now] = [requestOf(run), request as DeliveryRequest];
      const isBare =
        !now.unattended &&
        now.expect.length + now.dismiss.length === 0 &&
        now.without.every((part) => earlier.without.includes(part));
      return !run.summary.end && earlier.slug === now.slug && (isBare || digest(earlier) === digest(now));
    },

    async conclude(run: Run): Promise<Conclusion> {
      const [standing, { language }] = [await standingOf(run), requestOf(run)];
      const { slug, review } = standing.delivery;
      const lines = [
        accountOf(standing, language),
        review?.commit === standing.head && review.message,
        whatIsMissing(standing, language),
      ];
      const details = { delivery: slug, branch: standing.branch };
      return { complete: true, passed: holds(standing), message: lines.filter(Boolean).join('\n'), details };
    },

    account: async (run) => accountOf(await standingOf(run), requestOf(run).language),
    progress: progressOf,
  };
}
