// The code behind state/dev.yaml.
import { TEST_PATH } from '../../../constants/sources.ts';
import { InputError } from '../../base/errors.ts';
import { Snapshot } from '../../change/snapshot.ts';
import { succeeded } from '../../runner/bench.ts';
import { type Commands, commandsFor, detectRunner } from '../../runner/commands.ts';
import type { Run } from '../../workflow/run.ts';
import { digest } from '../../workflow/state-file.ts';
import type { AskStep, ExecStep, Question, ScriptStep } from '../../workflow/types.ts';
import { brief, requirePhase } from '../account.ts';
import { exitsBadly, resultsOf } from '../proof/suite.ts';
import { settingsOf } from '../settings.ts';
import { standingOf } from '../standing.ts';
import { deliveryOf, requestOf, sayIn, update } from '../store.ts';
import { benchOf, commandLines, describeCommands } from '../workspace.ts';
import { deliveryWorkflow, nested } from './workflow.ts';

/** Those that are set, and for the rest those that are detected. `none` switches one off. */
async function proposedCommands(run: Run): Promise<Commands> {
  const { base, design } = await standingOf(run);
  const project = await Snapshot.of(run.repository, base);
  const runner = design?.runner ?? detectRunner(project);
  const { setup, build, test, reports } = {
    ...(runner && commandsFor(runner, project)),
    ...settingsOf(run.repository).delivery?.commands,
  };
  if (!test) throw new InputError(sayIn(run).noTestCommand);
  return { setup: setup === 'none' ? undefined : setup, build: build === 'none' ? undefined : build, test, reports };
}

async function areAgreed(run: Run): Promise<boolean> {
  return digest(await proposedCommands(run)) === digest(deliveryOf(run).commands ?? {});
}

const open: ScriptStep = {
  async run(run): Promise<string> {
    const standing = await standingOf(run);
    const { language, unattended } = requestOf(run);
    requirePhase(standing, 'dev', language);
    if (!(await areAgreed(run))) {
      if (!unattended) return 'unagreed';
      update(run, { commands: await proposedCommands(run) });
    }
    const { baseline, commands } = deliveryOf(run);
    if (baseline?.commands !== digest(commands)) return 'unmeasured';
    return standing.due === 'dev' ? 'pending' : 'built';
  },
};

const agree: AskStep = {
  async question(run): Promise<Question> {
    const [say, lines] = [sayIn(run), commandLines(await proposedCommands(run)).map(brief)];
    return {
      text: [say.agreeCommands((deliveryOf(run).base as string).slice(0, 8)), ...lines].join('\n'),
      choices: say.agreement,
    };
  },
  async receive(run, choice): Promise<string> {
    if (choice === 'agree') update(run, { commands: await proposedCommands(run) });
    return choice;
  },
};

/** Records what already fails, so that only new failures block. */
const baseline: ExecStep = {
  describe: describeCommands,
  async execute(run): Promise<string> {
    if (!(await areAgreed(run))) return 'unagreed';
    const { base, commands } = deliveryOf(run);
    const project = await Snapshot.of(run.repository, base as string);
    const recorded = { commands: digest(commands), builds: true, exitsBadly: false, tests: {} };
    if ([...project.blobs.keys()].some((path) => TEST_PATH.test(path))) {
      const bench = await benchOf(run);
      const failedSetup = await bench.load(project);
      if (failedSetup) throw new InputError(sayIn(run).noBaseline(failedSetup.command, failedSetup.log));
      const [build, tested] = [await bench.build(), await bench.test()];
      if (tested.timedOut || (tested.cases.length === 0 && !succeeded(tested)))
        throw new InputError(sayIn(run).noBaseline(tested.command, tested.log));
      Object.assign(recorded, {
        builds: !build || succeeded(build),
        exitsBadly: exitsBadly(tested),
        tests: resultsOf(tested.cases),
      });
    }
    update(run, { baseline: recorded, tests: undefined });
    return 'measured';
  },
};

export const workflow = deliveryWorkflow('dev', { open, agree, baseline, sprint: nested }, ({ due }) => due === 'test');
