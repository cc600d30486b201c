import { LOCK_FILE } from '../../constants/runner.ts';
import { splitLines } from '../base/lines.ts';
import type { Change } from '../change/change.ts';
import { quotableSource } from '../change/quotable.ts';
import type { Run } from '../workflow/run.ts';
import { writeAtomically } from '../workflow/state-file.ts';
import type { Checks, Criterion, TestResults, Waiver } from './types.ts';

/** What a gate established about a commit, for the evaluator and for the step that accepts it. */
export interface Evidence {
  commit: string;
  criteria: Criterion[];
  checks: Checks;
  waivers: Waiver[];
  expect: string[];
  results: TestResults;
}

const CONTEXT_LINES = 3;

/** Made from masked text, since git's own diff would show credentials. */
function diffOf(change: Change): string {
  const source = quotableSource(change);
  const parts = change.files.flatMap(({ path, oldPath, status, slices }) => {
    const [before, after] = [source('base', oldPath ?? path), source('head', path)].map((text) =>
      splitLines(text ?? ''),
    ) as [string[], string[]];
    const show = (lines: string[], sign: string, from: number, count: number): string[] =>
      lines.slice(Math.max(0, from - 1), from - 1 + count).map((line) => sign + line);
    const hunks = slices.flatMap(({ startLine, added, baseStartLine, removed }) => {
      const first = added > 0 ? startLine : startLine + 1;
      const [above, below] = [
        show(after, ' ', first - CONTEXT_LINES, CONTEXT_LINES),
        show(after, ' ', first + added, CONTEXT_LINES),
      ];
      return [
        `@@ line ${first}`,
        ...above,
        ...show(before, '-', baseStartLine, removed),
        ...show(after, '+', first, added),
        ...below,
      ];
    });
    return [`=== ${path} (${status})`, ...(LOCK_FILE.test(path) ? [] : hunks)];
  });
  return `${parts.join('\n')}\n`;
}

export function diffFile(run: Run): string {
  return run.path('change.diff');
}

export function presentEvidence(run: Run, change: Change, evidence: Omit<Evidence, 'commit'>): void {
  writeAtomically(diffFile(run), diffOf(change));
  run.write('evidence', { ...evidence, commit: change.pin.head });
}

export function evidenceOf(run: Run): Evidence {
  return run.read('evidence');
}
