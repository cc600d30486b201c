import { CONTRACT_LIMITS } from '../../constants/contract.ts';
import type { ContractMessages } from '../../constants/messages/contract.ts';
import { clip } from '../base/clip.ts';
import { splitLines } from '../base/lines.ts';
import { isSecretFile, maskCredentials, maskProse } from '../base/masking.ts';
import type { Change } from '../change/change.ts';
import type { Snapshot } from '../change/snapshot.ts';
import type { Fault } from './fault.ts';
import { judge } from './judge.ts';
import type { Plan } from './plan.ts';
import type { Project } from './project.ts';

export interface ApplyOptions {
  dryRun?: boolean;
  /** False leaves out the project's compiler and formatter. */
  compile?: boolean;
}

export interface Verdict {
  status: 'accepted' | 'rejected';
  /** `code` is the line at fault. */
  errors: (Fault & { code?: string })[];
  written: boolean;
  files: string[];
  notes: string[];
  /** The edit, also a rejected one, with credentials masked. */
  diff: string;
  next: string;
}

export function rejection(errors: Fault[], say: ContractMessages): Verdict {
  return { status: 'rejected', errors, written: false, files: [], notes: [], diff: '', next: say.next.mend };
}

export async function applyPlan(
  project: Project,
  plan: Plan,
  { dryRun, compile = true }: ApplyOptions = {},
): Promise<Verdict> {
  const { say, repository } = project;
  const { faults, notes, edited } = await judge(project, plan, compile);
  if (!edited) return rejection(faults, say);
  const { subject, rewrites } = edited;
  const writes = faults.length === 0 && !dryRun;
  const stale = writes ? await (await import('./disk.ts')).writeAll(repository, plan.task_id, rewrites) : [];
  const errors = [
    ...faults.map((fault) => ({
      ...fault,
      error: maskProse(fault.error),
      code: shownLines(subject.change.head, fault.file)[fault.line - 1],
    })),
    ...stale.map((file): Fault => ({ check: 'context', file, line: 1, column: 0, error: say.changedMeanwhile })),
  ];
  const shown = { files: rewrites.map(({ path }) => path), notes, diff: diffOf(subject.change) };
  if (errors.length > 0) return { ...rejection(errors, say), ...shown };
  return {
    status: 'accepted',
    errors,
    written: writes,
    ...shown,
    next: writes ? say.next.undo(plan.task_id) : say.next.write,
  };
}

export function shownLines(snapshot: Snapshot, path: string): string[] {
  return isSecretFile(path) ? [] : splitLines(maskCredentials(snapshot.text(path) ?? '', path));
}

export function diffOf({ files, base, head }: Change): string {
  const lines = files
    .filter(({ content }) => content === 'text')
    .flatMap(({ path, oldPath = path, slices }) => {
      const [before, after] = [shownLines(base, oldPath), shownLines(head, path)];
      const hunks = slices.flatMap(({ startLine, added, baseStartLine, removed }) => [
        `@@ -${baseStartLine},${removed} +${startLine},${added} @@`,
        ...before.slice(baseStartLine - 1, baseStartLine - 1 + removed).map((line) => `-${line}`),
        ...after.slice(startLine - 1, startLine - 1 + added).map((line) => `+${line}`),
      ]);
      return [`--- ${oldPath}`, `+++ ${path}`, ...hunks];
    });
  return lines.join('\n');
}

export function describeFault({ file, line, column, check, constraint, error }: Fault): string {
  return `${file}:${line}:${column} [${constraint ?? check}] ${error}`;
}

/** Each error, over its line of code and a mark at its column. */
export function describeErrors(errors: Verdict['errors']): string[] {
  return errors.map(({ code, ...fault }, at) => {
    if (code === undefined || at >= CONTRACT_LIMITS.shownErrors) return describeFault(fault);
    const lead = [...code].slice(0, fault.column).join('').replace(/[^\t]/gu, ' ');
    return `${describeFault(fault)}\n    ${clip(code, fault.column + 160)}\n    ${lead}^`;
  });
}

export function headline({ status, errors, written, files }: Verdict, say: ContractMessages): string {
  return status === 'rejected' ? say.rejected(errors.length) : (written ? say.applied : say.dryRun)(files.join(', '));
}
