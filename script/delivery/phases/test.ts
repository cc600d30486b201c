import type { ExecStep } from '../../workflow/types.ts';
import { reviewStep, triageStep } from '../acceptance/review.ts';
import { acceptStep, signStep } from '../acceptance/sign.ts';
import { sendToDev, verifyStep } from '../acceptance/verify.ts';
import { appSteps } from '../evaluation/steps.ts';
import { evaluatorStep } from '../evaluator.ts';
import { evidenceOf } from '../evidence.ts';
import { documentsOf } from '../plan/approval.ts';
import { reportOf } from '../report.ts';
import { standingOf } from '../standing.ts';
import { deliveryOf, sayIn, update } from '../store.ts';
import { isDelivered } from '../trace.ts';
import { removeCopies } from '../workspace.ts';
import { deliveryWorkflow, nested } from './workflow.ts';

const evaluate = evaluatorStep(
  async (run) => deliveryOf(run).evaluated !== (await standingOf(run)).versionAt(evidenceOf(run).commit),
  (run, { unmet, faults }) => sendToDev(run, unmet, faults),
);

const report: ExecStep = {
  describe: async (run) => sayIn(run).writes(documentsOf(run).path('report')),
  async execute(run): Promise<string> {
    const { outcome, message } = run.lastVisit('review') ?? {};
    update(run, { review: { commit: evidenceOf(run).commit, passed: outcome === 'passed', message } });
    documentsOf(run).write('report', await reportOf(run));
    // The project's own test runner would find the tests in the copies.
    removeCopies(run);
    return outcome === 'failed' ? 'unreviewed' : 'reported';
  },
};

const app = appSteps(
  () => true,
  (run, { unmet, faults }) => sendToDev(run, unmet, faults),
);

export const workflow = deliveryWorkflow(
  'test',
  {
    verify: verifyStep,
    repair: nested,
    ...app,
    evaluate,
    accept: acceptStep,
    sign: signStep,
    review: reviewStep,
    triage: triageStep,
    report,
  },
  isDelivered,
);
