import { InputError } from '../base/errors.ts';
import { maskProse } from '../base/masking.ts';
import { Snapshot } from '../change/snapshot.ts';
import { detectStart } from '../runner/app/detect.ts';
import { type Commands, commandsFor, detectRunner } from '../runner/commands.ts';
import type { Run } from '../workflow/run.ts';
import { digest } from '../workflow/state-file.ts';
import { settingsOf } from './settings.ts';
import { standingOf } from './standing.ts';
import { deliveryOf, sayIn } from './store.ts';

/** Those that are set, and for the rest those that are detected. `none` switches one off. Credentials are masked. */
export async function proposedCommands(run: Run): Promise<Commands> {
  const { base, head, design } = await standingOf(run);
  const project = await Snapshot.of(run.repository, base);
  const runner = design?.runner ?? detectRunner(project);
  const { setup, build, test, start, reports } = {
    // The product may have become an app only during the delivery.
    start: design?.start ?? detectStart(project) ?? detectStart(await Snapshot.of(run.repository, head)),
    ...(runner && commandsFor(runner, project)),
    ...settingsOf(run.repository).delivery?.commands,
  };
  if (!test) throw new InputError(sayIn(run).noTestCommand);
  const unlessOff = (command?: string): string | undefined =>
    command === 'none' ? undefined : command && maskProse(command);
  return { setup: unlessOff(setup), build: unlessOff(build), test: maskProse(test), start: unlessOff(start), reports };
}

export async function areAgreed(run: Run): Promise<boolean> {
  return digest(await proposedCommands(run)) === digest(deliveryOf(run).commands ?? {});
}

/** The agreed commands as they are run. Their credentials are kept only in the settings. */
export function runnableCommands(run: Run): Commands {
  const [commands, set] = [{ ...deliveryOf(run).commands }, settingsOf(run.repository).delivery?.commands];
  for (const name of ['setup', 'build', 'test', 'start'] as const) {
    if (set?.[name] && maskProse(set[name]) === commands[name]) commands[name] = set[name];
  }
  return commands as Commands;
}
