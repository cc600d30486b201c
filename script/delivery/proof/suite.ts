// Reads a run of the project's tests against the baseline and against the criteria.
import { basename } from 'node:path/posix';
import { DELIVERY_LIMITS } from '../../../constants/delivery.ts';
import { clip } from '../../base/clip.ts';
import { groupBy, unique } from '../../base/collections.ts';
import { maskProse } from '../../base/masking.ts';
import { type CommandRun, succeeded, type TestRun } from '../../runner/bench.ts';
import type { TestCase, TestStatus } from '../../runner/junit.ts';
import { logTail } from '../../runner/log.ts';
import { listed } from '../results.ts';
import type { Baseline, Check, Checks, TestResults, Waiver } from '../types.ts';
import type { Findings } from './findings.ts';

const WORST_FIRST: TestStatus[] = ['failed', 'skipped', 'passed'];

const idOf = ({ suite, name }: TestCase): string => maskProse(`${suite} › ${name}`);

/** Undefined if there is no case. */
export function worstOf(cases: TestCase[]): TestStatus | undefined {
  return WORST_FIRST.find((status) => cases.some((each) => each.status === status));
}

export function resultsOf(cases: TestCase[]): TestResults {
  return Object.fromEntries([...groupBy(cases, idOf)].map(([id, same]) => [id, worstOf(same) as TestStatus]));
}

export function exitsBadly(run: TestRun): boolean {
  return !succeeded(run) && worstOf(run.cases) !== 'failed';
}

/** A test's own name, without the groups or the class that a model may have put before it. */
export function shortName(test: string): string {
  return (test.split(' > ').at(-1) as string).replace(/^[\w./$]+(#|::)(\w+::)*/, '').replace(/(?<=^\w+)\(\)$/, '');
}

/** The cases of the check's file. Some runners name no file, and then any case may be. */
export function casesIn(cases: TestCase[], file = ''): TestCase[] {
  const stem = basename(file).replace(/\.\w+$/, '');
  const dotted = (path: string): string => `.${path.replace(/[/\\$]/g, '.')}.`;
  const own = cases.filter(({ suite, name }) => dotted(suite || name).includes(`.${stem}.`));
  const exact = own.filter(({ suite }) => suite.includes('/') && file.endsWith(suite));
  return exact.length > 0 ? exact : own;
}

/** A test with parameters or subtests has several cases. */
export function casesFor(cases: TestCase[], { file, test = '' }: Check): TestCase[] {
  const [own, wanted] = [casesIn(cases, file), shortName(test)];
  const named = (own.length > 0 ? own : cases).filter(({ name }) => {
    const last = (name.split(' > ').at(-1) as string).trim();
    return last.startsWith(wanted) && /^($|[[({/])/.test(last.slice(wanted.length));
  });
  const whole = named.filter(({ name }) => name === test || name.endsWith(` > ${test}`));
  return test.includes(' > ') && whole.length > 0 ? whole : named;
}

export function commandFault(run: CommandRun, what: string): string {
  const ending = run.timedOut ? 'ran out of time' : `ended with status ${run.exitCode ?? 'none'}`;
  return `${what}: \`${run.command}\` ${ending}. The end of ${run.log}:\n${logTail(run.log)}`;
}

function criterionFault(id: string, check: Check, cases: TestCase[]): string {
  const status = worstOf(casesFor(cases, check));
  const seen = unique(casesIn(cases, check.file).map(({ name }) => name));
  const fate =
    status === 'skipped'
      ? 'was skipped'
      : (status ?? `did not run. Of ${check.file}, these did: ${listed(seen) || 'none'}`);
  return `${id} is not proved: its test "${check.test}" ${fate}.`;
}

/** Tests that passed before and are now skipped or gone. Parameters may differ from run to run, so they are left out. */
function droppedTests(before: TestResults, now: TestResults): Waiver[] {
  const plain = (id: string): string => id.replace(/\s*(\[.*\]|\(.*\))+$/, '');
  const running = new Set(
    Object.keys(now)
      .filter((id) => now[id] !== 'skipped')
      .map(plain),
  );
  const dropped = Object.keys(before).filter(
    (id) => before[id] === 'passed' && (now[id] === 'skipped' || !running.has(plain(id))),
  );
  return [...groupBy(dropped, (id) => id.split(' › ')[0])].map(([suite, ids]) => {
    const names = ids.map((id) => id.slice(`${suite} › `.length));
    return { kind: 'dropped', subject: `${suite} › ${listed(names)}` };
  });
}

/** `before` holds the results of the last accepted commit. */
export function judgeSuite(
  run: TestRun,
  checks: Checks,
  baseline: Baseline,
  before: TestResults,
): Findings & { passed: string[] } {
  const { cases } = run;
  if (run.timedOut || cases.length === 0)
    return { faults: [commandFault(run, 'No test run was recorded')], waivers: [], passed: [] };
  const tested = Object.entries(checks).filter(([, check]) => check.test);
  const passed = tested.filter(([, check]) => worstOf(casesFor(cases, check)) === 'passed').map(([id]) => id);
  const failures = cases.filter(
    (each) => each.status === 'failed' && (baseline.tests[idOf(each)] !== 'failed' || before[idOf(each)] === 'passed'),
  );
  const faults = [
    ...tested.filter(([id]) => !passed.includes(id)).map(([id, check]) => criterionFault(id, check, cases)),
    ...failures
      .slice(0, DELIVERY_LIMITS.listed)
      .map((each) => `New failure of ${idOf(each)}:\n${clip(each.failure ?? '', DELIVERY_LIMITS.quoteCharacters)}`),
    ...(exitsBadly(run) && !baseline.exitsBadly ? [commandFault(run, 'The test command fails')] : []),
  ];
  return { faults, waivers: droppedTests(before, resultsOf(cases)), passed };
}
