import type { Waiver } from '../types.ts';

/** What a gate found. A fault goes back to the generator, and a waiver goes to the evaluator. */
export interface Findings {
  faults: string[];
  waivers: Waiver[];
}

export function merged(...all: Partial<Findings>[]): Findings {
  return { faults: all.flatMap((each) => each.faults ?? []), waivers: all.flatMap((each) => each.waivers ?? []) };
}
