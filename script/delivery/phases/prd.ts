// The code behind state/prd.yaml.
import type { Run } from '../../workflow/run.ts';
import type { AskStep, Question, ScriptStep } from '../../workflow/types.ts';
import { brief } from '../account.ts';
import { addNote, approvalStep, approve, publishStep } from '../plan/approval.ts';
import { type Planned, type PlannerInput, plannerStep } from '../plan/planner.ts';
import { latestOf } from '../results.ts';
import { standingOf } from '../standing.ts';
import { requestOf, sayIn } from '../store.ts';
import { deliveryWorkflow } from './workflow.ts';

const open: ScriptStep = {
  async run(run): Promise<string> {
    const standing = await standingOf(run);
    const { approved, isFix } = standing.delivery;
    if (standing.due === 'prd') return 'unwritten';
    if (approved.prd === standing.versions.prd) return 'approved';
    // The short path of a fix has one approval, that of the design.
    if (!requestOf(run).unattended && !isFix) return 'unapproved';
    approve(run, 'prd', standing, false);
    return 'approved';
  },
};

const questionsOf = (run: Run): string[] => latestOf<PlannerInput, Planned>(run, 'write').value.questions;

const clarify: AskStep = {
  async question(run): Promise<Question> {
    const text = questionsOf(run).map((question, index) => `${index + 1}. ${brief(question)}`);
    return { text: text.join('\n'), choices: sayIn(run).clarification, worded: 'answer' };
  },
  async receive(run, choice, words): Promise<string> {
    if (choice === 'answer') addNote(run, 'prd', `Questions:\n${questionsOf(run).join('\n')}\nAnswer:\n${words}`);
    return choice;
  },
};

export const workflow = deliveryWorkflow(
  'prd',
  {
    open,
    write: plannerStep,
    clarify,
    publish: publishStep<PlannerInput, Planned>('prd', (_, { isFix }) => ({ isFix })),
    approve: approvalStep('prd', (run, { documents, requirements, criteria }) =>
      sayIn(run).approvePrd(documents.path('prd'), requirements.length, criteria.length),
    ),
  },
  ({ due }) => due !== 'prd',
);
