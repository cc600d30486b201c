// The code behind state/use-app.yaml.
import { InputError } from '../../base/errors.ts';
import type { ScriptStep, Workflow } from '../../workflow/types.ts';
import { deliveryWorkflow } from '../phases/workflow.ts';
import { exploreStep } from './explore.ts';
import { launchStep } from './launch.ts';
import { replayStep } from './replay.ts';
import { appRequestOf, startCommandOf } from './store.ts';

const open: ScriptStep = {
  run: async (run) => (appRequestOf(run).isWanted && startCommandOf(run) ? 'app' : 'none'),
};

export const workflow: Workflow = {
  ...deliveryWorkflow('dev', { open, launch: launchStep, explore: exploreStep, replay: replayStep }, () => true),
  prepare: () => Promise.reject(new InputError('The app is used inside dev and test. Run "ripplegate start test".')),
  conclude: async (run) => ({ complete: true, passed: run.visit.outcome !== 'rejected', message: '' }),
};
