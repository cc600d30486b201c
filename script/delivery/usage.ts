import { groupBy } from '../base/collections.ts';
import { secondsOf, tokensOf } from '../workflow/budgets.ts';
import type { Run } from '../workflow/run.ts';
import { listRuns, readable } from '../workflow/runs.ts';
import { requestOf } from './store.ts';

export interface PhaseUsage {
  phase: string;
  seconds: number;
  /** Of the subagents, cached input included. Absent where the host reports none. */
  tokens?: number;
}

function withNested(run: Run): Run[] {
  return [run, ...run.summary.visits.filter((visit) => visit.nested).flatMap((visit) => withNested(run.child(visit)))];
}

/** Over all stored runs of the run's delivery. */
export async function usageOf(run: Run): Promise<PhaseUsage[]> {
  const own = (await listRuns(run.repository)).filter(
    (each) => readable(each) && requestOf(each).slug === requestOf(run).slug,
  );
  const phases = groupBy(own.flatMap(withNested), ({ summary }) => summary.workflow.replace('sprint', 'dev'));
  phases.delete('deliver');
  return [...phases].map(([phase, runs]) => {
    const sum = (count: (each: Run) => number): number => runs.reduce((total, each) => total + count(each), 0);
    return { phase, seconds: sum(secondsOf), tokens: sum(tokensOf) || undefined };
  });
}
