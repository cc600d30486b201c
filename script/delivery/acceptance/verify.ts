import { unique } from '../../base/collections.ts';
import { maskProse } from '../../base/masking.ts';
import { type Change, openChange } from '../../change/change.ts';
import { startParsers } from '../../impact/grammar.ts';
import type { Run } from '../../workflow/run.ts';
import type { ExecStep } from '../../workflow/types.ts';
import { requirePhase } from '../account.ts';
import { areAgreed } from '../commands.ts';
import { presentEvidence } from '../evidence.ts';
import { handMadeWaivers } from '../proof/by-hand.ts';
import { merged } from '../proof/findings.ts';
import { editedTests } from '../proof/frozen.ts';
import { checkReach } from '../proof/reach.ts';
import { absentTests, runTests } from '../proof/run-tests.ts';
import { standingOf } from '../standing.ts';
import { deliveryOf, requestOf, update } from '../store.ts';
import type { Sprint, Verification } from '../types.ts';
import { describeCommands } from '../workspace.ts';

export function sendToDev(run: Run, criteria: string[], faults: string[]): void {
  const verification = deliveryOf(run).verification as Verification;
  update(run, {
    repair: { criteria, faults: faults.map(maskProse) },
    verification: { ...verification, failed: unique([...verification.failed, ...criteria]) },
  });
}

/** Runs every test again, at the tip of the work branch. What was committed there by hand passes the gates too. */
export const verifyStep: ExecStep = {
  describe: describeCommands,
  async execute(run): Promise<string> {
    const standing = await standingOf(run);
    requirePhase(standing, 'dev', requestOf(run).language);
    // dev also has new commands agreed and measured.
    if (standing.due === 'dev' || !(await areAgreed(run))) return 'failed';
    const { head, checks, criteria, delivery } = standing;
    const gated = delivery.sprints.at(-1) as Sprint;
    const since = (base: string): Promise<Change> => openChange(run.repository, { base, head });
    const [whole, byHand] = await Promise.all([since(standing.base), since(gated.commit), startParsers()]);
    const isGated = head === gated.commit;
    const reach = isGated ? { faults: [], expect: gated.expect } : await checkReach(whole, standing, requestOf(run));
    const tested = await runTests(run, whole, checks, isGated ? {} : checks);
    const unchecked = criteria.filter(({ id }) => !checks[id]).map(({ id }) => `${id} has no check.`);
    const { faults, waivers } = merged(
      { faults: [...unchecked, ...absentTests(whole, checks)], waivers: editedTests(byHand) },
      { waivers: handMadeWaivers(byHand, standing) },
      tested,
      reach,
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
