import type { ExecStep, Request, WorkflowStep } from '../../workflow/types.ts';
import { acceptStep, signStep } from '../acceptance/sign.ts';
import { sendToDev, verifyStep } from '../acceptance/verify.ts';
import { appSteps } from '../evaluation/steps.ts';
import { evaluatorStep } from '../evaluator.ts';
import { evidenceOf } from '../evidence.ts';
import { documentsOf } from '../plan/approval.ts';
import { dismissedIn } from '../proof/reach.ts';
import { reportOf } from '../report.ts';
import { standingOf } from '../standing.ts';
import { deliveryOf, requestOf, sayIn, update } from '../store.ts';
import { isDelivered } from '../trace.ts';
import { removeCopies } from '../workspace.ts';
import { deliveryWorkflow, nested } from './workflow.ts';

const evaluate = evaluatorStep(
  async (run) => deliveryOf(run).evaluated !== (await standingOf(run)).versionAt(evidenceOf(run).commit),
  (run, { unmet, faults }) => sendToDev(run, unmet, faults),
);

const review: WorkflowStep = {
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
  { verify: verifyStep, repair: nested, ...app, evaluate, accept: acceptStep, sign: signStep, review, report },
  isDelivered,
);
