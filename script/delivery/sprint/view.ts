import type { Commands } from '../../runner/commands.ts';
import type { Run } from '../../workflow/run.ts';
import { WORK_FOLDER } from '../../workflow/store.ts';
import { quoted } from '../documents/markdown.ts';
import { rubricView } from '../evaluation/rubric.ts';
import { appRubric, startCommandOf } from '../evaluation/store.ts';
import { scopeOf } from '../plan/scope.ts';
import { viewOf } from '../results.ts';
import { standingOf } from '../standing.ts';
import { commandLines, folderOf } from '../workspace.ts';
import { describeCheck } from './checks.ts';
import { draftOf, tasksIn } from './draft.ts';

/** What the generator and the evaluator both know of the sprint under way. */
export async function sprintView(run: Run): Promise<object> {
  const [standing, draft] = [await standingOf(run), draftOf(run)];
  const { delivery, prd, design } = standing;
  const [tasks, contract] = [tasksIn(draft, standing), draft.contract ?? draft.proposal];
  const checks = { ...standing.checks, ...contract?.checks, ...draft.handback?.checks };
  return {
    ...viewOf(run),
    folder: folderOf(run, WORK_FOLDER),
    prd: prd?.text,
    design: design?.text,
    isRepair: draft.isRepair,
    tasks: tasks.map(({ id }) => id).join(', '),
    built: standing.tasks
      .filter((task) => !standing.pending.includes(task))
      .map(({ id }) => id)
      .join(', '),
    scope: [...scopeOf(tasks), ...delivery.granted.files],
    criteria: draft.criteria.map((criterion) => ({ ...criterion, check: describeCheck(checks[criterion.id]) })),
    plan: contract && quoted(contract.plan),
    constraints: contract?.constraints && JSON.stringify(contract.constraints),
    isAgreed: Boolean(draft.contract),
    rejections: draft.faults.map((fault) => fault.replaceAll('\n', '\n    ')),
    commands: commandLines({ ...(delivery.commands as Commands), start: undefined }),
    start: startCommandOf(run),
    rubric: rubricView(appRubric(run)),
    testCommand: delivery.commands?.test,
    failing: Object.values(delivery.baseline?.tests ?? {}).filter((status) => status === 'failed').length,
  };
}
