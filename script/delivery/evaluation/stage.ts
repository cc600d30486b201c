import { Snapshot } from '../../change/snapshot.ts';
import { startApp } from '../../runner/app/app.ts';
import { AppFailure, type Site } from '../../runner/app/site.ts';
import { succeeded } from '../../runner/bench.ts';
import type { Run } from '../../workflow/run.ts';
import { runnableCommands } from '../commands.ts';
import { commandFault } from '../proof/suite.ts';
import { settingsOf } from '../settings.ts';
import { deliveryOf } from '../store.ts';
import { benchOf } from '../workspace.ts';
import type { Stage } from './recordings.ts';

interface Built {
  commit: string;
  /** What setup and build left on the bench. */
  made: string[];
}

/** The app as it was last built. Whatever it stored in its folder is removed before each start. */
export async function appStage(run: Run): Promise<Stage> {
  const [{ copy }, { commit, made }] = [await benchOf(run), run.read<Built>('built')];
  const options = settingsOf(run.repository).app ?? {};
  return {
    options,
    async start(logPrefix): Promise<Site> {
      await copy.reset(commit, made);
      return startApp({ ...options, start: runnableCommands(run).start as string, cwd: copy.folder, logPrefix });
    },
  };
}

export async function buildApp(run: Run, commit: string): Promise<Stage> {
  const bench = await benchOf(run);
  const failedSetup = await bench.load(await Snapshot.of(run.repository, commit));
  if (failedSetup) throw new AppFailure(commandFault(failedSetup, 'The setup fails'));
  const build = await bench.build();
  if (build && !succeeded(build) && deliveryOf(run).baseline?.builds)
    throw new AppFailure(commandFault(build, 'The build fails'));
  run.write('built', { commit, made: await bench.copy.untracked() } satisfies Built);
  return appStage(run);
}
