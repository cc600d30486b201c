import { APP_RUBRIC } from '../../../constants/rubrics.ts';
import type { Run } from '../../workflow/run.ts';
import { settingsOf } from '../settings.ts';
import type { Standing } from '../standing.ts';
import { deliveryOf, update } from '../store.ts';
import { type Rubric, rubricOf } from './rubric.ts';
import type { AppProof, AppRecord, AppRequest } from './types.ts';

export function appRequestOf(run: Run): AppRequest {
  return run.summary.request as AppRequest;
}

export function appRecordOf(run: Run): AppRecord {
  return deliveryOf(run).app ?? { proofs: {}, failing: [], faults: [], unmet: [], scores: {} };
}

export function updateAppRecord(run: Run, fields: Partial<AppRecord>): void {
  update(run, { app: { ...appRecordOf(run), ...fields } });
}

/** A proof lapses when its criterion is edited or removed. */
export function proofsOf({ delivery, criteria }: Standing): [string, AppProof][] {
  return criteria.flatMap(({ id, text }): [string, AppProof][] => {
    const proof = delivery.app?.proofs[id];
    return proof?.text === text ? [[id, proof]] : [];
  });
}

/** Undefined for a product that is not run as an app. */
export function startCommandOf(run: Run): string | undefined {
  const { commands, app } = deliveryOf(run);
  return commands?.start === app?.unusable ? undefined : commands?.start;
}

export function appRubric(run: Run, hasPages = true): Rubric {
  const rubric = rubricOf(APP_RUBRIC, settingsOf(run.repository).app?.rubric);
  return rubric.filter(({ name }) => hasPages || name !== 'visual');
}
