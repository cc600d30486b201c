import { MISSING_SYMBOL } from '../../../constants/delivery.ts';
import type { Change } from '../../change/change.ts';
import type { Bench } from '../../runner/bench.ts';
import type { TestCase } from '../../runner/junit.ts';
import type { Check, Checks } from '../types.ts';
import type { Findings } from './findings.ts';
import { casesFor, casesIn, worstOf } from './suite.ts';
import { formsWithoutChange } from './without-change.ts';

/** Undefined if the run says nothing about the test, as when it did not compile. */
function verdictOn(check: Check, cases: TestCase[], form: string): 'passes' | 'fails' | undefined {
  const own = casesFor(cases, check);
  if (worstOf(own) === 'passed') return 'passes';
  if (form === 'base')
    return own.some(({ failure }) => failure !== undefined && !MISSING_SYMBOL.test(failure)) ? 'fails' : undefined;
  // An emptied function may already fail while the test's file is loaded.
  const failsToLoad = form === 'all-emptied' && own.length === 0 && worstOf(casesIn(cases, check.file)) === 'failed';
  return worstOf(own) === 'failed' || failsToLoad ? 'fails' : undefined;
}

/** A test for new behaviour must fail without it. `change` is the whole delivery so far. */
export async function proveAgainstBase(bench: Bench, change: Change, checks: Checks): Promise<Findings> {
  let open = Object.entries(checks).filter(([, check]) => check.test && !check.passesOnBase);
  const faults: string[] = [];
  for (const [form, overlay] of formsWithoutChange(change)) {
    if (open.length === 0) break;
    const { cases } = await bench.trial(
      form,
      change.head,
      overlay,
      open.map(([, check]) => check.file as string),
    );
    const where = form === 'base' ? 'on the base commit' : 'with the bodies of the new functions emptied';
    for (const [id, { test }] of open.filter(([, check]) => verdictOn(check, cases, form) === 'passes')) {
      faults.push(
        `${id} is not proved: its test "${test}" also passes ${where}. Make it assert something that only the new code does. ` +
          'If the criterion is about behaviour that stays, or is met by declarations alone, say so as passesOnBase under checks.',
      );
    }
    open = open.filter(([, check]) => !verdictOn(check, cases, form));
  }
  return {
    faults,
    waivers: open.map(([id, { file, test }]) => ({ kind: 'unproved', subject: `${id}: ${file} › ${test}` })),
  };
}
