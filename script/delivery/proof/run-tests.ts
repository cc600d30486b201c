import type { Change } from '../../change/change.ts';
import { succeeded } from '../../runner/bench.ts';
import type { Run } from '../../workflow/run.ts';
import { deliveryOf } from '../store.ts';
import type { Baseline, Checks, TestResults } from '../types.ts';
import { benchOf } from '../workspace.ts';
import { proveAgainstBase } from './base-proof.ts';
import { type Findings, merged } from './findings.ts';
import { commandFault, judgeSuite, resultsOf, shortName } from './suite.ts';

export interface Tested extends Findings {
  /** The criteria whose tests ran and passed. */
  passed: string[];
  results: TestResults;
}

/** A name in a report counts only if the test is really in the code. */
export function absentTests({ head }: Change, checks: Checks): string[] {
  const letters = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, '');
  return Object.entries(checks).flatMap(([id, { file = '', test }]) => {
    if (!test || letters(head.text(file) ?? '').includes(letters(shortName(test)))) return [];
    return [`${id} has no test: ${head.blobs.has(file) ? `${file} holds no "${test}"` : `${file} does not exist`}.`];
  });
}

/** Builds and tests the head of `whole` on the bench. `unproved` are the checks that must also fail without the change. */
export async function runTests(run: Run, whole: Change, checks: Checks, unproved: Checks): Promise<Tested> {
  const [bench, delivery] = [await benchOf(run), deliveryOf(run)];
  const baseline = delivery.baseline as Baseline;
  const stopped = (fault: string): Tested => ({ faults: [fault], waivers: [], passed: [], results: {} });
  const failedSetup = await bench.load(whole.head);
  if (failedSetup) return stopped(commandFault(failedSetup, 'The setup fails'));
  const build = await bench.build();
  if (build && !succeeded(build) && baseline.builds) return stopped(commandFault(build, 'The build fails'));
  const tested = await bench.test();
  const suite = judgeSuite(tested, checks, baseline, delivery.tests ?? baseline.tests);
  const proof = suite.faults.length > 0 ? {} : await proveAgainstBase(bench, whole, unproved);
  return { ...merged(suite, proof), passed: suite.passed, results: resultsOf(tested.cases) };
}
