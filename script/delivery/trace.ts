import { unique } from '../base/collections.ts';
import type { Standing } from './standing.ts';
import type { Criterion, Requirement } from './types.ts';

export type Result = 'planned' | 'built' | 'passed' | 'failed' | 'unverified' | 'signed' | 'stale';

/** Requirement → task → commit → test → result, for one criterion. */
export interface TraceRow {
  requirement: string;
  criterion: string;
  text: string;
  tasks: { id: string; commit?: string; stale: boolean }[];
  test?: string;
  manual?: string;
  passesOnBase?: string;
  result: Result;
}

export function traceOf(standing: Standing): TraceRow[] {
  const { checks, pending, undesigned } = standing;
  return standing.requirements.flatMap((requirement) => {
    const tasks = standing.tasks
      .filter((task) => task.requirements.includes(requirement.id))
      .map((task) => {
        const commit = standing.sprintOf(task)?.commit;
        const stale = commit ? pending.includes(task) : task.requirements.some((id) => undesigned.includes(id));
        return { id: task.id, commit, stale };
      });
    return requirement.criteria.map((criterion) => {
      const { file, test, manual, passesOnBase } = checks[criterion.id] ?? {};
      const result = resultOf(standing, requirement, criterion, tasks);
      const named = test && `${file} › ${test}`;
      return {
        requirement: requirement.id,
        criterion: criterion.id,
        text: criterion.text,
        tasks,
        test: named,
        manual,
        passesOnBase,
        result,
      };
    });
  });
}

function resultOf(
  standing: Standing,
  requirement: Requirement,
  criterion: Criterion,
  tasks: TraceRow['tasks'],
): Result {
  const { verification, signed } = standing.delivery;
  // A task that is stale for the sake of another requirement says nothing about this one.
  const isEdited = (standing.design && standing.undesigned.includes(requirement.id)) ?? false;
  if (isEdited || (standing.undesigned.length === 0 && tasks.some((task) => task.stale))) return 'stale';
  if (tasks.length === 0 || tasks.some((task) => !task.commit)) return 'planned';
  // A scenario in the running app is no proof by itself: unlike a test, it is never seen to fail without the change.
  if (standing.checks[criterion.id]?.manual)
    return signed[criterion.id] === standing.signatureFor(criterion) ? 'signed' : 'unverified';
  if (!verification) return 'built';
  const isCurrent =
    verification.commit === standing.head &&
    verification.basis[requirement.id] === standing.requirementBasis[requirement.id];
  if (!isCurrent) return 'stale';
  if (verification.failed.includes(criterion.id)) return 'failed';
  return verification.passed.includes(criterion.id) ? 'passed' : 'built';
}

export function isVerified({ result }: TraceRow): boolean {
  return result === 'passed' || result === 'signed';
}

export function commitsOf({ tasks }: TraceRow): string[] {
  return unique(tasks.flatMap(({ commit }) => commit?.slice(0, 8) ?? []));
}

export function isDelivered(standing: Standing): boolean {
  const { verification, review } = standing.delivery;
  const isAccepted =
    Boolean(verification?.accepted && review?.passed) &&
    verification?.commit === standing.head &&
    review?.commit === standing.head;
  return standing.due === 'test' && isAccepted && traceOf(standing).every(isVerified);
}
