import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { isInside, realPath } from '../../base/real-path.ts';
import { Repository } from '../../change/repository.ts';
import type { Run } from '../../workflow/run.ts';
import { listRuns } from '../../workflow/runs.ts';
import { isInputFile, STORE_NAME, WORK_FOLDER } from '../../workflow/store.ts';
import type { HookEvent } from './event.ts';
import { isRoutineCommand } from './routine-command.ts';

type Decision = 'allow' | 'deny' | undefined;

const REASONS = {
  allow: 'Part of a Ripplegate run.',
  deny: `Only Ripplegate writes under ${STORE_NAME}/, except the result file of a dispatched task. Run its "next" command.`,
};

export async function decidePermission(event: HookEvent): Promise<object | undefined> {
  const decision = await decide(event);
  if (!decision) return undefined;
  const reply = { permissionDecision: decision, permissionDecisionReason: REASONS[decision] };
  return { hookSpecificOutput: { hookEventName: event.hook_event_name, ...reply } };
}

async function decide({ tool_name: tool = '', tool_input: input = {}, cwd }: HookEvent): Promise<Decision> {
  const project = await Repository.open(process.env.CLAUDE_PROJECT_DIR ?? cwd).catch(() => undefined);
  if (!project) return undefined;
  if (tool === 'Bash') return isRoutineCommand(input.command ?? '', cwd, project.root) ? 'allow' : undefined;
  const named = resolve(cwd, input.file_path ?? input.path ?? '.');
  const path = realPath(named);
  const runs = await listRuns(project).catch((): Run[] => []);
  if (['Read', 'Grep', 'Glob'].includes(tool)) {
    const glob = tool === 'Glob' ? (input.pattern ?? '') : '';
    const staysInside = !isAbsolute(glob) && !/\.\.|^~/.test(glob);
    return staysInside && runs.some((run) => isInside(run.folder, path)) ? 'allow' : undefined;
  }
  if (runs.some((run) => isDispatchedResult(run, path))) return 'allow';
  if (isInside(join(project.root, STORE_NAME, WORK_FOLDER), path)) return undefined;
  const isStored = (file: string): boolean =>
    relative(project.root, file).toLowerCase().split(sep).includes(STORE_NAME);
  return [named, path].some(isStored) && !isInputFile(path) ? 'deny' : undefined;
}

function isDispatchedResult(outer: Run, path: string): boolean {
  if (!isInside(outer.folder, path)) return false;
  const run = outer.innermost;
  const open = run.summary.visits.at(-1)?.open;
  return Boolean(open?.some((id) => run.resultFile(id) === path && run.task(id)?.status === 'PROCESSING'));
}
