import { InputError } from '../base/errors.ts';
import { Snapshot } from '../change/snapshot.ts';
import { detectStart } from '../runner/app/detect.ts';
import { type Commands, commandsFor, detectRunner } from '../runner/commands.ts';
import type { Run } from '../workflow/run.ts';
import { digest } from '../workflow/state-file.ts';
import { settingsOf } from './settings.ts';
import { standingOf } from './standing.ts';
import { deliveryOf, sayIn } from './store.ts';

/** Those that are set, and for the rest those that are detected. `none` switches one off. */
export async function proposedCommands(run: Run): Promise<Commands> {
  const { base, design } = await standingOf(run);
  const project = await Snapshot.of(run.repository, base);
  const runner = design?.runner ?? detectRunner(project);
  const { setup, build, test, start, reports } = {
    start: design?.start ?? detectStart(project),
    ...(runner && commandsFor(runner, project)),
    ...settingsOf(run.repository).delivery?.commands,
  };
  if (!test) throw new InputError(sayIn(run).noTestCommand);
  const unlessOff = (command?: string): string | undefined => (command === 'none' ? undefined : command);
  return { setup: unlessOff(setup), build: unlessOff(build), test, start: unlessOff(start), reports };
}

export async function areAgreed(run: Run): Promise<boolean> {
  return digest(await proposedCommands(run)) === digest(deliveryOf(run).commands ?? {});
}
