// What can be said of a sprint from its diff alone, before any of the project's code runs.
import { LOCK_FILE } from '../../../constants/runner.ts';
import { TEST_PATH } from '../../../constants/sources.ts';
import { unique } from '../../base/collections.ts';
import type { Change } from '../../change/change.ts';
import { constraintFaults, subjectOf } from '../../contract/evaluator/constraints.ts';
import { describeFault } from '../../contract/view.ts';
import { brief } from '../account.ts';
import { covers, outsideOf, pathOf, pathsOf, scopeOf } from '../plan/scope.ts';
import { handMadeWaivers } from '../proof/by-hand.ts';
import { type Findings, merged } from '../proof/findings.ts';
import { editedTests } from '../proof/frozen.ts';
import { absentTests } from '../proof/run-tests.ts';
import { stubsOf } from '../proof/stubs.ts';
import type { Standing } from '../standing.ts';
import type { Checks, Draft, Handback, Waiver } from '../types.ts';
import { describeCheck } from './checks.ts';
import { tasksIn } from './draft.ts';

/** What the generator handed back. */
export interface Candidate {
  standing: Standing;
  draft: Draft;
  handback: Handback;
  /** The sprint's diff. */
  change: Change;
  /** The diff of the whole delivery. */
  whole: Change;
  /** The sprint's diff, together with what was committed by hand since the sprint before. */
  ungated: Change;
  /** Those that the sprint adds or alters. */
  checks: Checks;
}

type Rule = (candidate: Candidate) => Partial<Findings> | Promise<Partial<Findings>>;

/** A fault, unless the generator has explained the file. The evaluator then decides. */
function unlessExplained({ explain }: Handback, path: string, what: string, cure: string): Partial<Findings> {
  const detail = explain[path];
  if (detail) return { waivers: [{ kind: 'explained', subject: `${path}: ${what}`, detail }] };
  return { faults: [`${path}: ${what}. ${cure}, or give the reason under explain.`] };
}

const doesItsTasks: Rule = ({ standing, draft, handback, change, whole }) => {
  const tasks = draft.isRepair ? [] : tasksIn(draft, standing);
  if (change.files.length === 0 && tasks.some((task) => !standing.sprintOf(task))) {
    return { faults: ['Nothing was changed in the folder that the handoff names, so nothing is built.'] };
  }
  return merged(
    ...tasks.flatMap((task) => {
      // A task that is built again, after an edit to the documents, may have little left to do.
      const changed = pathsOf(standing.sprintOf(task) ? whole : change);
      const planned = unique(scopeOf([task]).map(pathOf)).filter(
        (path) => !TEST_PATH.test(path) && !LOCK_FILE.test(path),
      );
      const untouched = planned.filter((path) => !changed.some((each) => covers(path, each)));
      return untouched.map((path) =>
        unlessExplained(handback, path, `${task.id} plans it, and it is absent or unchanged`, 'Do the task'),
      );
    }),
  );
};

const keepsToScope: Rule = ({ standing, draft, handback: { needs }, change, ungated }) => {
  const scope = [...scopeOf(tasksIn(draft, standing)), ...standing.delivery.granted.files];
  const isIn = (some: string[], path: string): boolean => some.some((each) => covers(each, path));
  // Undoing an edit that was made by hand widens nothing.
  const outside = outsideOf(scope, change).filter((path) => pathsOf(ungated).includes(path));
  return {
    faults: outside
      .filter((path) => !isIn(needs.files, path))
      .map((path) => `${path} is out of scope. Undo the edit, or list the file under needs.`),
    waivers: outside
      .filter((path) => isIn(needs.files, path))
      .map((subject) => ({ kind: 'widened', subject, detail: needs.reason })),
  };
};

const hasNoStubs: Rule = ({ change, handback }) =>
  merged(...stubsOf(change).map(({ path, stub }) => unlessExplained(handback, path, stub, 'Finish it')));

const keepsTheContract: Rule = ({ standing, draft, checks, whole }) => {
  const agreed = { ...standing.checks, ...draft.contract?.checks };
  const waivers = Object.entries(checks).flatMap(([id, check]): Waiver[] => {
    const [before, now] = [describeCheck(agreed[id]), describeCheck(check)];
    if (before)
      return before === now
        ? []
        : [{ kind: 'amended', subject: `${id}: ${now}`, detail: `It was agreed as ${before}` }];
    if (check.manual) return [{ kind: 'untested', subject: `${id}: ${now}` }];
    return check.passesOnBase ? [{ kind: 'passesOnBase', subject: `${id}: ${now}` }] : [];
  });
  return { faults: absentTests(whole, { ...standing.checks, ...checks }), waivers };
};

const meetsConstraints: Rule = async ({ draft, change }) => {
  const constraints = draft.contract?.constraints;
  return {
    faults: constraints ? (await constraintFaults(await subjectOf(change), constraints)).map(describeFault) : [],
  };
};

const keepsTests: Rule = ({ ungated }) => ({ waivers: editedTests(ungated) });

const gatesHandCommits: Rule = ({ standing, ungated, change }) => ({
  waivers: handMadeWaivers(ungated, standing, change),
});

/** It may be right, as after a flaky test. It must not be a silent way to have the same code judged again. */
const repairsSomething: Rule = ({ standing, draft, handback, change }) => {
  if (!draft.isRepair || change.files.length > 0) return {};
  const faults = standing.delivery.repair?.faults ?? [];
  const detail = [...faults, `The generator says: ${handback.summary}`].join('\n');
  return { waivers: [{ kind: 'unrepaired', subject: brief(faults.join(' ')), detail }] };
};

export const SPRINT_RULES: Rule[] = [
  doesItsTasks,
  keepsToScope,
  hasNoStubs,
  keepsTheContract,
  meetsConstraints,
  keepsTests,
  gatesHandCommits,
  repairsSomething,
];
