// The code behind state/test.yaml.
import { unique } from '../../base/collections.ts';
import { InputError } from '../../base/errors.ts';
import { maskProse } from '../../base/masking.ts';
import { type Change, openChange } from '../../change/change.ts';
import { startParsers } from '../../impact/syntax.ts';
import type { Run } from '../../workflow/run.ts';
import type { AskStep, ExecStep, Question, Request, ScriptStep, WorkflowStep } from '../../workflow/types.ts';
import { brief, whatIsMissing } from '../account.ts';
import { evaluationOf, evaluatorStep } from '../evaluator.ts';
import { evidenceOf, presentEvidence } from '../evidence.ts';
import { documentsOf } from '../plan/approval.ts';
import { merged } from '../proof/findings.ts';
import { editedTests } from '../proof/frozen.ts';
import { checkReach, dismissedIn } from '../proof/reach.ts';
import { absentTests, runTests } from '../proof/run-tests.ts';
import { reportOf } from '../report.ts';
import { type Standing, standingOf } from '../standing.ts';
import { deliveryOf, requestOf, sayIn, update } from '../store.ts';
import { isDelivered, traceOf } from '../trace.ts';
import type { Criterion, Sprint, Verification } from '../types.ts';
import { describeCommands, removeCopies } from '../workspace.ts';
import { deliveryWorkflow, nested } from './workflow.ts';

function sendToDev(run: Run, criteria: string[], faults: string[]): void {
  const verification = deliveryOf(run).verification as Verification;
  update(run, {
    repair: { criteria, faults: faults.map(maskProse) },
    verification: { ...verification, failed: unique([...verification.failed, ...criteria]) },
  });
}

/** Runs every test again, at the tip of the work branch. What was committed there by hand passes the gates too. */
const verify: ExecStep = {
  describe: describeCommands,
  async execute(run): Promise<string> {
    const standing = await standingOf(run);
    if (standing.due !== 'test' && standing.due !== 'dev')
      throw new InputError(whatIsMissing(standing, requestOf(run).language));
    if (standing.due === 'dev') return 'failed';
    const { head, checks, criteria, delivery } = standing;
    const gated = delivery.sprints.at(-1) as Sprint;
    const since = (base: string): Promise<Change> => openChange(run.repository, { base, head });
    const [whole, byHand] = await Promise.all([since(standing.base), since(gated.commit), startParsers()]);
    const isGated = head === gated.commit;
    const reach = isGated ? { expect: gated.expect } : await checkReach(whole, standing, requestOf(run));
    const tested = await runTests(run, whole, checks, isGated ? {} : checks);
    const unchecked = criteria.filter(({ id }) => !checks[id]).map(({ id }) => `${id} has no check.`);
    const { faults, waivers } = merged(
      { faults: [...unchecked, ...absentTests(whole, checks)], waivers: editedTests(byHand) },
      tested,
      { waivers: [], ...reach },
    );
    const failed = criteria
      .map(({ id }) => id)
      .filter(
        (id) =>
          !checks[id]?.manual && (!tested.passed.includes(id) || faults.some((fault) => fault.startsWith(`${id} `))),
      );
    update(run, {
      verification: {
        commit: head,
        basis: standing.requirementBasis,
        passed: tested.passed,
        failed,
        waivers: [],
        accepted: false,
      },
    });
    presentEvidence(run, whole, { criteria, checks, waivers, expect: reach.expect, results: tested.results });
    if (faults.length > 0) sendToDev(run, failed, faults);
    return faults.length > 0 ? 'failed' : 'passed';
  },
};

const evaluate = evaluatorStep(
  async (run) => deliveryOf(run).evaluated !== (await standingOf(run)).versionAt(evidenceOf(run).commit),
  (run, { unmet, faults }) => sendToDev(run, unmet, faults),
);

/** Each is put to the user once in a run. */
function unsigned(run: Run, standing: Standing): Criterion | undefined {
  const declined = run.summary.visits.filter(({ step, outcome }) => step === 'sign' && outcome === 'skip').length;
  const row = traceOf(standing).filter(({ result }) => result === 'unverified')[declined];
  return standing.criteria.find(({ id }) => id === row?.criterion);
}

const accept: ScriptStep = {
  async run(run): Promise<string> {
    const [standing, verification] = [await standingOf(run), deliveryOf(run).verification as Verification];
    update(run, {
      evaluated: standing.versionAt(verification.commit),
      verification: { ...verification, accepted: true, waivers: evaluationOf(run)?.waivers ?? [] },
    });
    return !requestOf(run).unattended && unsigned(run, standing) ? 'unsigned' : 'accepted';
  },
};

const sign: AskStep = {
  async question(run): Promise<Question> {
    const standing = await standingOf(run);
    const { id = '', text = '' } = unsigned(run, standing) ?? {};
    return {
      text: sayIn(run).sign(id, brief(text), brief(standing.checks[id]?.manual ?? ''), standing.branch),
      choices: sayIn(run).signing,
      worded: 'fails',
    };
  },
  async receive(run, choice, words = ''): Promise<string> {
    const standing = await standingOf(run);
    const criterion = unsigned(run, standing);
    if (criterion && choice === 'sign')
      update(run, { signed: { ...standing.delivery.signed, [criterion.id]: standing.signatureFor(criterion) } });
    if (criterion && choice === 'fails')
      sendToDev(run, [criterion.id], [`The user checked ${criterion.id} by hand, and it does not hold. ${words}`]);
    return choice;
  },
};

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

export const workflow = deliveryWorkflow(
  'test',
  { verify, repair: nested, evaluate, accept, sign, review, report },
  isDelivered,
);
