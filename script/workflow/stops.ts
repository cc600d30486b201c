// What happens when a conversation or a subagent is about to stop. Each function needs the run's lock.
import { WORKFLOW_LIMITS } from '../../constants/workflow.ts';
import { commandFor } from './commands.ts';
import type { Machine } from './definition.ts';
import { openQuestion } from './engine.ts';
import { innermost } from './nesting.ts';
import type { Run } from './run.ts';
import { digest, readState, writeState } from './state-file.ts';
import { TaskBoard } from './tasks.ts';

/** Why the run's owner may not stop yet. It is let go when the user is asked, or when holding it moves nothing. */
export async function reasonToGoOn(run: Run, machine: Machine): Promise<string | undefined> {
  if (run.summary.end || (await openQuestion(run, machine))) return undefined;
  const due = run.innermost;
  const { visits } = due.summary;
  const tasks = visits.at(-1)?.open.map((id) => [due.task(id)?.status, due.task(id)?.tries]);
  const progress = digest([visits, tasks]);
  const before = readState<{ progress: string; stops: number }>(run.path('stops.yaml'));
  const stops = before?.progress === progress ? before.stops + 1 : 1;
  if (stops > WORKFLOW_LIMITS.idleStops) return undefined;
  writeState(run.path('stops.yaml'), { progress, stops });
  return `Run ${run.id} is not finished, and no subagent is running. Run: ${commandFor(run, 'next', '--ended')}`;
}

/** What a subagent must mend while it still has its context. `instruction` is the message that started it. */
export async function reasonToMend(
  outer: Run,
  outerMachine: Machine,
  instruction: string,
  tokens?: number,
): Promise<string | undefined> {
  const { run, machine } = await innermost(outer, outerMachine);
  const id = run.summary.visits.at(-1)?.open.find((task) => instruction.includes(`${task}.md`));
  if (!id || !instruction.includes(run.rootId)) return undefined;
  const faults = await new TaskBoard(run, machine, run.visit).gateAtOnce(id, tokens);
  if (faults.length === 0) return undefined;
  const list = faults.map((fault) => `- ${fault}`);
  return ['The gate refused your result:', ...list, `Mend ${run.resultFile(id)}, then reply with one line.`].join('\n');
}
