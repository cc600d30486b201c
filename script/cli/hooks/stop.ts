import { readFileSync } from 'node:fs';
import { Repository } from '../../change/repository.ts';
import type { Machine } from '../../workflow/definition.ts';
import { ownedRunId } from '../../workflow/owners.ts';
import type { Run } from '../../workflow/run.ts';
import { findRun } from '../../workflow/runs.ts';
import { reasonToGoOn, reasonToMend } from '../../workflow/stops.ts';
import { trustedStore } from '../../workflow/store.ts';
import { withMachine } from '../workflows.ts';
import type { HookEvent } from './event.ts';

type Objection = (run: Run, machine: Machine) => Promise<string | undefined>;

async function hold(event: HookEvent, objection: Objection): Promise<object | undefined> {
  const repository = await Repository.open(event.cwd);
  const id = ownedRunId(await trustedStore(repository), event.session_id);
  if (!id) return undefined;
  const run = await findRun(repository, id);
  const reason = await withMachine(run, (machine) => objection(run, machine));
  return reason ? { decision: 'block', reason } : undefined;
}

export async function holdConversation(event: HookEvent): Promise<object | undefined> {
  // A subagent's report starts a new turn. A shell job, such as a dev server, may never end.
  if (event.background_tasks?.some(({ type }) => type !== 'shell')) return undefined;
  return hold(event, reasonToGoOn);
}

export async function holdSubagent(event: HookEvent): Promise<object | undefined> {
  if (!event.agent_transcript_path) return undefined;
  const messages = readFileSync(event.agent_transcript_path, 'utf8').split('\n');
  const instruction = messages.find((line) => /"(type|role)":\s*"user"/.test(line)) ?? '';
  return hold(event, (run, machine) => reasonToMend(run, machine, instruction, tokensIn(messages)));
}

/** A transcript repeats a message, with its usage, for each of its blocks. */
function tokensIn(lines: string[]): number {
  const messages = lines
    .filter((line) => line.includes('"usage"') && line.endsWith('}'))
    .map((line) => JSON.parse(line).message ?? {});
  const usages = new Map<string, object>(messages.map(({ id, usage }) => [id, usage ?? {}]));
  const counts = [...usages.values()].flatMap(Object.entries).filter(([key]) => key.endsWith('_tokens'));
  return counts.reduce((sum, [, count]) => sum + Number(count), 0);
}
