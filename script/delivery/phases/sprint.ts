// The code behind state/sprint.yaml.

import { existsSync } from 'node:fs';
import { InputError } from '../../base/errors.ts';
import { Snapshot } from '../../change/snapshot.ts';
import { digest } from '../../workflow/state-file.ts';
import { WORK_FOLDER } from '../../workflow/store.ts';
import type { ExecStep, Workflow } from '../../workflow/types.ts';
import { advanceBranch } from '../branch.ts';
import { appSteps } from '../evaluation/steps.ts';
import { evaluationOf, evaluatorStep } from '../evaluator.ts';
import { evidenceOf } from '../evidence.ts';
import { buildStep, widenStep } from '../sprint/build.ts';
import { draftOf, has, nextDraft, sendBack } from '../sprint/draft.ts';
import { gateStep } from '../sprint/gate.ts';
import { challengeStep, proposeStep } from '../sprint/talks.ts';
import { standingOf } from '../standing.ts';
import { sayIn, update } from '../store.ts';
import { benchOf, describeCommands, folderOf } from '../workspace.ts';
import { deliveryWorkflow } from './workflow.ts';

/** Goes on with the sprint that an earlier run left, unless its tasks or its parent have changed or its copy is gone. */
const open: ExecStep = {
  describe: describeCommands,
  async execute(run): Promise<string> {
    const standing = await standingOf(run);
    const earlier = existsSync(folderOf(run, WORK_FOLDER)) ? standing.delivery.draft : undefined;
    const next = nextDraft(standing, has(run, 'sprints'));
    // A setup that fails here, as in a project that has no manifest yet, is the generator's to mend.
    if (earlier?.parent !== next.parent)
      await (await benchOf(run, WORK_FOLDER)).load(await Snapshot.of(run.repository, next.parent));
    const draft = earlier?.parent === next.parent && digest(earlier.basis) === digest(next.basis) ? earlier : next;
    update(run, { draft });
    if (draft.handback && draft.faults.length === 0 && !draft.handback.needs.reason) return 'built';
    return has(run, 'contracts') && !draft.isRepair && !draft.contract && !draft.handback ? 'unagreed' : 'agreed';
  },
};

const commit: ExecStep = {
  describe: async (run) => sayIn(run).commitsTo((await standingOf(run)).branch),
  async execute(run): Promise<string> {
    const [standing, { commit: accepted, criteria, checks, expect, results }] = [
      await standingOf(run),
      evidenceOf(run),
    ];
    const { sprints, evaluated } = standing.delivery;
    if (sprints.at(-1)?.commit === accepted) return 'committed';
    const [{ basis, parent }, evaluation] = [draftOf(run), evaluationOf(run)];
    if (!(await advanceBranch(run.repository.root, standing.branch, accepted))) {
      if (sprints.length === 0) throw new InputError(sayIn(run).branchTaken(standing.branch));
      return 'moved';
    }
    const isWhole = evaluation && parent === standing.base && criteria.length === standing.criteria.length;
    update(run, {
      sprints: [...sprints, { commit: accepted, basis, checks, expect, waivers: evaluation?.waivers ?? [] }],
      tests: results,
      evaluated: isWhole ? standing.versionAt(accepted) : evaluated,
      draft: undefined,
      repair: undefined,
    });
    return 'committed';
  },
};

const evaluate = evaluatorStep(
  async (run) => has(run, 'evaluator'),
  (run, { faults }) => sendBack(run, faults),
);
const steps = {
  open,
  propose: proposeStep,
  challenge: challengeStep,
  build: buildStep,
  widen: widenStep,
  gate: gateStep,
  ...appSteps(
    (run) => has(run, 'evaluator'),
    (run, { faults }) => sendBack(run, faults),
  ),
  evaluate,
  commit,
};

export const workflow: Workflow = {
  ...deliveryWorkflow('dev', steps, () => true),
  prepare: () => Promise.reject(new InputError('A sprint runs inside dev. Run "ripplegate start dev".')),
};
