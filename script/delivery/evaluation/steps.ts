// What a sprint and /test need in order to have the running app evaluated.
import type { Run } from '../../workflow/run.ts';
import type { ScriptStep, WorkflowStep } from '../../workflow/types.ts';
import { diffFile, evidenceOf } from '../evidence.ts';
import { requestOf } from '../store.ts';
import { appRecordOf } from './store.ts';
import type { AppRecord, AppRequest } from './types.ts';

/** `reject` takes the faults to the generator. */
export function appSteps(
  isWanted: (run: Run) => boolean,
  reject: (run: Run, record: AppRecord) => void,
): { use: WorkflowStep; relay: ScriptStep } {
  return {
    use: {
      async request(run): Promise<AppRequest> {
        const { commit, criteria } = evidenceOf(run);
        return { ...requestOf(run), commit, criteria, diff: diffFile(run), isWanted: isWanted(run) };
      },
    },
    relay: {
      async run(run): Promise<string> {
        reject(run, appRecordOf(run));
        return 'rejected';
      },
    },
  };
}
