import { oncePer } from '../base/collections.ts';
import type { ChangedFile } from '../base/results.ts';
import { type Change, reopenChange } from '../change/change.ts';
import { type QuotableSource, quotableSource } from '../change/quotable.ts';
import type { Run } from '../workflow/run.ts';
import { digest } from '../workflow/state-file.ts';
import type { Grounds, Hunk, Plan, ReviewRequest, Unit } from './types.ts';

/** The pinned change, whatever is checked out now. */
export interface Code {
  change: Change;
  source: QuotableSource;
}

export function requestOf(run: Run): ReviewRequest {
  return run.summary.request as ReviewRequest;
}

export const codeOf = oncePer(async (run: Run): Promise<Code> => {
  // At its end a run reads every changed file, and diffing again fetches them all at once.
  const known = run.summary.end ? undefined : run.find<ChangedFile[]>('files');
  const change = await reopenChange(run.repository, requestOf(run).pin, known);
  return { change, source: quotableSource(change) };
});

function fetchSides({ change }: Code, files: ChangedFile[]): void {
  for (const side of [change.base, change.head]) side.load(files.map((file) => file.path));
}

const fetchAll = oncePer((code: Code) => fetchSides(code, code.change.files));

/** In one go. At its end a run gates every task again, so it then fetches for all of them. */
export function fetchFiles(run: Run, code: Code, units: Unit[]): void {
  if (run.summary.end) fetchAll(code);
  else
    fetchSides(
      code,
      units.map((unit) => unit.file),
    );
}

export const planOf = oncePer((run: Run): Plan => run.read('plan'));

const unitsByKey = oncePer((run: Run) => new Map(planOf(run).units.map((unit) => [unit.key, unit])));

export function unitsOf(run: Run, keys: string[]): Unit[] {
  return keys.flatMap((key) => unitsByKey(run).get(key) ?? []);
}

/** All that one task needs of the plan. `others` counts the units outside it. */
export interface Batch extends Pick<Plan, 'units' | 'intent'> {
  others: number;
}

const batchName = (keys: string[]): string => `batches/${digest(keys)}`;

function cutBatch(run: Run, keys: string[]): Batch {
  const { intent, units } = planOf(run);
  return { intent, units: unitsOf(run, keys), others: units.length - keys.length };
}

/** Keeps the plan, and extracts that spare `next` from reading all of it. A damaged extract only costs time. */
export function keepPlan(run: Run, plan: Plan, { change }: Code): void {
  run.write('plan', plan);
  run.write('files', change.files);
  for (const { units } of plan.batches) run.write(batchName(units), cutBatch(run, units));
}

export function batchOf(run: Run, keys: string[]): Batch {
  return run.find(batchName(keys)) ?? cutBatch(run, keys);
}

export function filesOf({ file, twins }: Unit): string[] {
  return [file.path, ...twins];
}

export function groundsOf({ change }: Code, paths: string[]): Grounds {
  return Object.fromEntries(paths.map((path) => [path, change.head.blobs.get(path) ?? '']));
}

export function hunkAt(
  { file, hunks }: Pick<Unit, 'file' | 'hunks'>,
  place: { file: string; line?: number; side?: 'base' },
): Hunk | undefined {
  const { line = -1 } = place;
  // Hunks are numbered as in head, so removed code is looked up by the slice that holds it.
  const slice = file.slices.find(({ baseStartLine, baseEndLine }) => baseStartLine <= line && line <= baseEndLine);
  const at = place.side ? (slice?.startLine ?? line) : line;
  const isOwn = [file.path, file.oldPath].includes(place.file);
  return isOwn ? hunks.find(({ lines: [first, last] }) => first <= at && at <= last) : undefined;
}
