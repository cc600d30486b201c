// The code behind state/contract-edit.yaml.
import { randomUUID } from 'node:crypto';
import { CONTRACT_LIMITS } from '../../constants/contract.ts';
import { CONTRACT_MESSAGES, type ContractMessages } from '../../constants/messages/contract.ts';
import { clip } from '../base/clip.ts';
import { InputError } from '../base/errors.ts';
import { maskProse } from '../base/masking.ts';
import type { Run } from '../workflow/run.ts';
import { listRuns, readable } from '../workflow/runs.ts';
import type { AskStep, Conclusion, ExecStep, Question, Workflow } from '../workflow/types.ts';
import { applyPlan } from './apply.ts';
import { settleEdit } from './disk.ts';
import type { Plan } from './plan.ts';
import { type EditRequest, notesOf, plannedIn, planStep, requestOf, verdictOf } from './planner/step.ts';
import { openProject } from './project.ts';
import { describeFault } from './view.ts';

const sayIn = (run: Run): ContractMessages => CONTRACT_MESSAGES[requestOf(run).language];
const planOf = (run: Run): Plan => plannedIn(run).plan as Plan;
const brief = (text: string): string => clip(text, CONTRACT_LIMITS.messageCharacters);
const filesOf = (run: Run): string =>
  brief([...new Set(planOf(run).plan_steps.map((step) => step.target_file))].join(', '));

const clarify: AskStep = {
  async question(run): Promise<Question> {
    return { text: brief(plannedIn(run).question ?? ''), choices: sayIn(run).clarification, worded: 'answer' };
  },
  async receive(run, choice, words = ''): Promise<string> {
    const note = `Question: ${plannedIn(run).question}\nAnswer: ${maskProse(words)}`;
    if (choice === 'answer') run.write('notes', { notes: [...notesOf(run), note] });
    return choice;
  },
};

const apply: ExecStep = {
  describe: async (run) => sayIn(run).describeApply(filesOf(run)),
  async execute(run): Promise<string> {
    const { taskId, language } = requestOf(run);
    // After a kill, the plan must not be applied to its own result.
    if (await settleEdit(run.repository, taskId)) return 'accepted';
    const verdict = await applyPlan(await openProject(run.repository, language), planOf(run));
    run.write('verdict', verdict);
    return verdict.status;
  },
};

function lastRejection(run: Run): string {
  const errors = verdictOf(run)?.errors ?? [];
  return brief([sayIn(run).noPlan, ...errors.map(describeFault)].join('\n'));
}

export const workflow: Workflow = {
  async prepare(repository, { words, language, rounds }): Promise<EditRequest> {
    const latest = (await listRuns(repository)).map(readable).at(-1);
    if (!words?.trim() && (latest?.workflow !== 'contract-edit' || latest.end)) {
      throw new InputError('Say what to edit, such as: start contract-edit "add a time-out in src/api.ts:10-20".');
    }
    const { settings } = await openProject(repository, language);
    return {
      language: settings.language,
      rounds,
      words: words?.trim() ? maskProse(words) : undefined,
      taskId: randomUUID(),
    };
  },
  answers: (run, { words }: Partial<EditRequest>) => !run.summary.end && (!words || words === requestOf(run).words),
  steps: { plan: planStep, clarify, apply },
  account: async (run) => lastRejection(run),
  async conclude(run): Promise<Conclusion> {
    const [say, verdict, { taskId }] = [sayIn(run), verdictOf(run), requestOf(run)];
    if (run.lastVisit('apply')?.outcome !== 'accepted')
      return { complete: true, passed: false, message: lastRejection(run) };
    const message = [say.applied(filesOf(run)), brief(verdict?.notes.join('\n') ?? ''), say.next.undo(taskId)];
    return { complete: true, passed: true, message: message.filter(Boolean).join('\n'), details: { task_id: taskId } };
  },
};
