import { maskProse } from '../../base/masking.ts';
import { Snapshot } from '../../change/snapshot.ts';
import { type Recording, stepLines } from '../../runner/browser/recording.ts';
import { commandFor } from '../../workflow/commands.ts';
import type { Run } from '../../workflow/run.ts';
import type { AgentStep } from '../../workflow/types.ts';
import { gateBy, viewOf } from '../results.ts';
import { settingsOf } from '../settings.ts';
import { standingOf } from '../standing.ts';
import type { Criterion } from '../types.ts';
import { folderOf } from '../workspace.ts';
import { recordingsFolder, recordingsIn } from './recordings.ts';
import { missingScores, rubricView } from './rubric.ts';
import { appRecordOf, appRequestOf, appRubric } from './store.ts';
import type { Launch } from './types.ts';
import { claimFaults, effortFaults, type Verdicts, verdictsSchema } from './verdicts.ts';

export interface Explored extends Verdicts {
  /** Those that the verdicts name, as they were when the result was accepted. */
  recordings: Recording[];
  hasPages: boolean;
}

const recordingsOf = (run: Run): Recording[] => recordingsIn(recordingsFolder(run, 'explore', 1));

export const exploreStep: AgentStep<Criterion[], Explored> = {
  /** An earlier scenario that now fails may only have been outgrown, so its criterion is judged anew. */
  async inputs(run): Promise<Criterion[][]> {
    const [standing, { commit, criteria }] = [await standingOf(run), appRequestOf(run)];
    const { regressed } = run.read<Launch>('launch');
    if (regressed.length === 0 && appRecordOf(run).evaluated === standing.versionAt(commit)) return [];
    return [standing.criteria.filter(({ id }) => regressed.includes(id) || criteria.some((due) => due.id === id))];
  },

  async view(run, { input }): Promise<object> {
    const [{ prd }, { hasPages, replayed, regressed }] = [await standingOf(run), run.read<Launch>('launch')];
    const names = input.map(({ id }) => replayed[id]);
    const earlier = recordingsOf(run).filter(({ name }) => names.includes(name) || name.startsWith('failed-before'));
    return {
      ...viewOf(run),
      folder: folderOf(run, 'bench'),
      diff: appRequestOf(run).diff,
      prd: prd?.text,
      drive: commandFor(run, 'drive'),
      hasPages,
      isApp: true,
      dataCommand: maskProse(settingsOf(run.repository).app?.data ?? ''),
      criteria: input.map((each) => ({ ...each, kept: replayed[each.id], hasRegressed: regressed.includes(each.id) })),
      earlier: earlier.map((each) => ({ name: each.name, failure: each.failure, steps: stepLines(each) })),
      rubric: rubricView(appRubric(run)),
      scored: appRubric(run, hasPages),
    };
  },

  gate: (run, { input }, given) =>
    gateBy(verdictsSchema, given, async (result) => {
      const [all, ids] = [recordingsOf(run), input.map(({ id }) => id)];
      const claims = [...ids.map((id) => result.criteria[id]), ...result.bugs];
      const recordings = all.filter(({ name }) => claims.some((claim) => claim?.scenario === name));
      const opensPage = recordings.some(({ steps }) => steps.some(({ action }) => action === 'open'));
      const hasPages = run.read<Launch>('launch').hasPages || opensPage;
      const faults = [
        ...effortFaults(all, hasPages),
        ...claimFaults(result, ids, all, await Snapshot.of(run.repository, appRequestOf(run).commit)),
        ...missingScores(appRubric(run, hasPages), result.scores),
      ];
      return { faults, outcome: 'judged', value: { ...result, recordings, hasPages } };
    }),
};
