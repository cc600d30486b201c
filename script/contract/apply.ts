import type { ContractMessages } from '../../constants/messages/contract.ts';
import { maskProse } from '../base/masking.ts';
import type { Fault } from './fault.ts';
import { judge } from './judge.ts';
import type { Plan } from './plan.ts';
import type { Project } from './project.ts';
import { diffOf, shownLines } from './view.ts';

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
  /** An edit that is rejected or only tried, with credentials masked. */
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
  const disk = dryRun ? undefined : await import('./disk.ts');
  // A store that is refused matters only to a plan that is accepted, and `writeAll` then says so.
  disk?.storeOf(repository).catch(() => {});
  const { faults, notes, edited } = await judge(project, plan, compile);
  if (!edited) return rejection(faults, say);
  const { subject, rewrites } = edited;
  const writes = faults.length === 0 && !!disk;
  const stale = writes ? await disk.writeAll(repository, plan.task_id, rewrites) : [];
  const errors = [
    ...faults.map((fault) => ({
      ...fault,
      error: maskProse(fault.error),
      code: shownLines(subject.change.head, fault.file)[fault.line - 1],
    })),
    ...stale.map((file): Fault => ({ check: 'context', file, line: 1, column: 0, error: say.changedMeanwhile })),
  ];
  const shown = { files: rewrites.map(({ path }) => path), notes, diff: writes ? '' : diffOf(subject.change) };
  if (errors.length > 0) return { ...rejection(errors, say), ...shown };
  return {
    status: 'accepted',
    errors,
    written: writes,
    ...shown,
    next: writes ? say.next.undo(plan.task_id) : say.next.write,
  };
}
