import { oncePer } from '../base/collections.ts';
import { type Change, reopenChange } from '../change/change.ts';
import { type QuotableSource, quotableSource } from '../change/quotable.ts';
import type { Run } from '../workflow/run.ts';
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
  const change = await reopenChange(run.repository, requestOf(run).pin);
  return { change, source: quotableSource(change) };
});

export const planOf = oncePer((run: Run): Plan => run.read('plan'));

export function unitsOf(run: Run, keys: string[]): Unit[] {
  return keys.flatMap((key) => planOf(run).units.find((unit) => unit.key === key) ?? []);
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
