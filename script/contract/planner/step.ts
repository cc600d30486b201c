// The one step that a model takes. Its gate checks only the plan's form: judging it may run the project's compiler.
import { CONTRACT_MESSAGES } from '../../../constants/messages/contract.ts';
import { maskCredentials, maskProse } from '../../base/masking.ts';
import { isBlank } from '../../workflow/result-schema.ts';
import { type Run, taskId } from '../../workflow/run.ts';
import type { AgentStep, Gated, Request, Visit } from '../../workflow/types.ts';
import type { Verdict } from '../apply.ts';
import { checkPlan, type Plan } from '../plan.ts';
import { describeErrors } from '../view.ts';
import { asBlock, contextOf } from './context.ts';

export interface EditRequest extends Request {
  /** Absent when a run is only to be resumed. */
  words?: string;
  taskId: string;
}

interface Planned {
  plan?: Plan;
  question?: string;
}

export const requestOf = (run: Run): EditRequest => run.summary.request as EditRequest;

export const notesOf = (run: Run): string[] => (run.has('notes') ? run.read<{ notes: string[] }>('notes').notes : []);

export const verdictOf = (run: Run): Verdict | undefined => (run.has('verdict') ? run.read('verdict') : undefined);

export function plannedIn(run: Run): Planned {
  const value = run.tasksOf<unknown, Planned>('plan')[0]?.accepted?.value;
  if (!value) throw run.damaged(`tasks/plan-${run.lastVisit('plan')?.round}-1.yaml`);
  return value;
}

function faultsIn({ intent, constraints, plan_steps: steps }: Plan): string[] {
  const quotesCredential = steps.some(({ target_file: path, expect, code_template: code }) =>
    [expect, code].some((text) => text && maskCredentials(text, path) !== text),
  );
  return [
    ...(intent === 'refactor' && !constraints.backward_compatible
      ? ['A refactor sets backward_compatible: true.']
      : []),
    ...(quotesCredential
      ? ['A step holds what looks like a credential. Narrow the step so that it leaves that value out.']
      : []),
  ];
}

export const planStep: AgentStep<object, Planned> = {
  inputs: async () => [{}],

  async view(run): Promise<object> {
    const [{ words = '', language }, notes, verdict] = [requestOf(run), notesOf(run), verdictOf(run)];
    const judged = run.summary.visits[run.summary.visits.findLastIndex(({ step }) => step === 'apply') - 1];
    return {
      ...(await contextOf(run.repository, [words, ...notes].join('\n'))),
      root: run.repository.root,
      inChinese: language === 'zh',
      request: asBlock(words.split('\n')),
      notes: notes.map((note) => asBlock(note.split('\n'))),
      rejection: verdict && {
        planFile: run.resultFile(taskId(judged as Visit, 1)),
        errors: asBlock(describeErrors(verdict.errors).join('\n').split('\n')),
      },
    };
  },

  async gate(run, _task, given): Promise<Gated<Planned>> {
    const { question, ...fields } = Object(given);
    if (!isBlank(question)) {
      const value = { question: maskProse(String(question)) };
      return { outcome: 'unclear', result: value, value };
    }
    const checked = checkPlan({ ...fields, task_id: requestOf(run).taskId }, CONTRACT_MESSAGES.en);
    if ('issues' in checked) return { retry: checked.issues.map(({ error }) => error) };
    const faults = faultsIn(checked.plan);
    return faults.length > 0 ? { retry: faults } : { outcome: 'planned', result: checked.plan, value: checked };
  },
};
