// The code behind state/dev.yaml.
import { TEST_PATH } from '../../../constants/sources.ts';
import { InputError } from '../../base/errors.ts';
import { Snapshot } from '../../change/snapshot.ts';
import { succeeded } from '../../runner/bench.ts';
import { digest } from '../../workflow/state-file.ts';
import type { AskStep, ExecStep, Question, ScriptStep } from '../../workflow/types.ts';
import { brief, requirePhase } from '../account.ts';
import { areAgreed, proposedCommands } from '../commands.ts';
import { exitsBadly, resultsOf } from '../proof/suite.ts';
import { standingOf } from '../standing.ts';
import { deliveryOf, requestOf, sayIn, update } from '../store.ts';
import { benchOf, commandLines, describeCommands } from '../workspace.ts';
import { deliveryWorkflow, nested } from './workflow.ts';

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
