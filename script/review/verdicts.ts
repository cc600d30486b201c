import type { Run } from '../workflow/run.ts';
import { planOf } from './context.ts';
import type { Verdict } from './types.ts';

export function acceptedValues<Value>(run: Run, step: string): Value[] {
  return run.tasksOf<unknown, Value[]>(step).flatMap((task) => task.accepted?.value ?? []);
}

/** Taken over or accepted, in the order of the change's files. */
export function verdictsOf(run: Run): Verdict[] {
  const { units, reused } = planOf(run);
  const byUnit = new Map([...reused, ...acceptedValues<Verdict>(run, 'review')].map((one) => [one.unit, one]));
  return units.flatMap((unit) => byUnit.get(unit.key) ?? []);
}
