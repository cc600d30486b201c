import { WORKFLOW_MESSAGES } from '../../constants/messages/workflow.ts';
import { WORKFLOW_LIMITS } from '../../constants/workflow.ts';
import { isEnd, type Machine, transitionOf } from './definition.ts';
import { definitionOf } from './nesting.ts';
import { type Run, taskIds } from './run.ts';
import type { Question, Visit } from './types.ts';

/** Waiting for a person is not work, and a run that lay idle overnight has not spent the night. */
export function recordTime(visit: Visit, type: string): void {
  if (type !== 'agent' && type !== 'exec') return;
  visit.seconds ??= Math.min(Math.round((Date.now() - visit.startedAt) / 1000), WORKFLOW_LIMITS.taskMinutes * 60);
}

/** Without the runs nested in it. */
export function secondsOf(run: Run): number {
  return run.summary.visits.reduce((sum, visit) => sum + (visit.seconds ?? 0), 0);
}

/** Zero where the host reports none. */
export function tokensOf(run: Run): number {
  return run.summary.visits.flatMap(taskIds).reduce((sum, id) => sum + (run.task(id)?.tokens ?? 0), 0);
}

/** What to ask before the outcome of the latest step may be followed. */
export async function spentBudget(run: Run, machine: Machine, outcome: string): Promise<Question | undefined> {
  const { visits, renewals, request, extensions = 0 } = run.summary;
  const [{ step }, say] = [run.visit, WORKFLOW_MESSAGES[request.language]];
  const transition = transitionOf(definitionOf(run, machine), outcome);
  const rounds = transition.rounds === undefined ? Infinity : (request.rounds ?? transition.rounds);
  const taken = visits.filter((visit) => visit.step === step && visit.outcome === outcome).length;
  const minutes = Math.floor(secondsOf(run) / 60);
  const isLate = request.minutes !== undefined && minutes >= extensions + request.minutes && !isEnd(transition.to);
  const question =
    taken > rounds * (1 + renewals)
      ? say.roundsSpent(step, outcome, taken, rounds)
      : isLate && say.timeSpent(minutes, request.minutes as number);
  if (!question) return undefined;
  return { ...question, text: [await machine.account?.(run), question.text].filter(Boolean).join('\n') };
}

export function renewBudgets(run: Run): void {
  run.summary.renewals++;
  run.summary.extensions = Math.floor(secondsOf(run) / 60);
}
