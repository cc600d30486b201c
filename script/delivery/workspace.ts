// A delivery has two copies of the project: the generator's, and the bench, which only the script writes.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { DELIVERY_LIMITS } from '../../constants/delivery.ts';
import { Bench } from '../runner/bench.ts';
import type { Commands } from '../runner/commands.ts';
import { Copy } from '../runner/copy.ts';
import type { Run } from '../workflow/run.ts';
import { WORK_FOLDER } from '../workflow/store.ts';
import { brief } from './account.ts';
import { runnableCommands } from './commands.ts';
import { settingsOf } from './settings.ts';
import { deliveryOf, requestOf, sayIn } from './store.ts';

type Kind = typeof WORK_FOLDER | 'bench';

export function folderOf(run: Run, kind: Kind): string {
  return join(run.store, kind, requestOf(run).slug);
}

export async function benchOf(run: Run, kind: Kind = 'bench'): Promise<Bench> {
  const minutes = settingsOf(run.repository).delivery?.commandMinutes ?? DELIVERY_LIMITS.commandMinutes;
  const logPrefix = run.path('logs', `${run.visit.step}-${run.visit.round}`);
  const copy = await Copy.open(run.repository.root, folderOf(run, kind));
  return new Bench(copy, { commands: runnableCommands(run), seconds: minutes * 60, logPrefix });
}

export function removeCopies(run: Run): void {
  for (const kind of [WORK_FOLDER, 'bench'] as const) rmSync(folderOf(run, kind), { recursive: true, force: true });
}

export function commandLines({ setup, build, test, start }: Commands): string[] {
  return Object.entries({ setup, build, test, start }).flatMap(([name, command]) =>
    command ? [`${name}: ${command}`] : [],
  );
}

export async function describeCommands(run: Run): Promise<string> {
  return [sayIn(run).runs, ...commandLines(deliveryOf(run).commands as Commands).map(brief)].join('\n');
}
