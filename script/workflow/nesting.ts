// A `workflow` step is a run inside its parent's folder, under the parent's lock and id.
import type { Machine, StepDefinition } from './definition.ts';
import type { Run } from './run.ts';
import type { WorkflowStep } from './types.ts';

export interface Place {
  run: Run;
  machine: Machine;
}

export function definitionOf(run: Run, machine: Machine): StepDefinition {
  return machine.definitions[run.visit.step] as StepDefinition;
}

export async function startChild(run: Run, machine: Machine): Promise<void> {
  const child = await machine.named(definitionOf(run, machine).workflow);
  const request = await (machine.steps[run.visit.step] as WorkflowStep).request(run, child);
  run.child(run.visit).save({ workflow: child.name, request, visits: [], renewals: 0 });
  run.visit.nested = true;
}

/** The run whose step is due, with its machine. */
export async function innermost(outer: Run, machine: Machine): Promise<Place> {
  const run = outer.innermost;
  return { run, machine: run === outer ? machine : await machine.named(run.summary.workflow) };
}
