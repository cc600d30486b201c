// The risk review that closes the chain.
import { DELIVERY_LIMITS } from '../../../constants/delivery.ts';
import { blocks, type Finding } from '../../base/results.ts';
import { assessmentOf } from '../../review/assessment.ts';
import type { Request, ScriptStep, Visit, WorkflowStep } from '../../workflow/types.ts';
import { evidenceOf } from '../evidence.ts';
import { dismissedIn } from '../proof/reach.ts';
import { standingOf } from '../standing.ts';
import { requestOf } from '../store.ts';
import { sendToDev } from './verify.ts';

export const reviewStep: WorkflowStep = {
  async request(run, child): Promise<Request> {
    const [standing, { commit, expect }, request] = [await standingOf(run), evidenceOf(run), requestOf(run)];
    const words = standing.criteria.map(({ text }) => text).join('\n');
    return child.prepare(run.repository, {
      base: standing.base,
      head: commit,
      language: request.language,
      words,
      expect,
      dismiss: dismissedIn(standing, request),
    });
  },
};

function faultOf({ id, file, line, message, scenario, fix }: Finding): string {
  const lines = [
    `The risk review blocks (finding ${id}) at ${file}:${line}: ${message}`,
    scenario && `How it fails: ${scenario}`,
    fix && `Suggested cure: ${fix}`,
  ];
  return lines.filter(Boolean).join('\n');
}

/** Spent rounds lead to the report and leave no repair open, so that the user can still dismiss a finding. */
export const triageStep: ScriptStep = {
  async run(run): Promise<string> {
    if (run.visit.round > (requestOf(run).rounds ?? DELIVERY_LIMITS.reviewRepairs)) return 'standing';
    const { findings, failOn } = await assessmentOf(run.child(run.lastVisit('review') as Visit));
    const faults = findings.filter((finding) => blocks(finding, failOn)).map(faultOf);
    if (faults.length === 0) return 'standing';
    sendToDev(run, [], faults);
    return 'returned';
  },
};
